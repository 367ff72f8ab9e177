import { type Port, serve } from "../run/serve.js";

serve(self as unknown as Port);
