import { logisticRegression } from "darwinfit";
import { conformance } from "../support/conformance.js";

conformance("logisticRegression", logisticRegression);
