import { svm } from "darwinfit";
import { conformance } from "../support/conformance.js";

conformance("svm", svm);
conformance("linear svm", svm, { options: { kernel: "linear" } });
