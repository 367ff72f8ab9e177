import type { Candidate, FitResult } from "../fitting/job.js";
import type { Trial } from "../trial.js";

/** A candidate that is about to be scored. */
export interface Proposal {
  readonly candidate: Candidate;
  /** The expected work of one fit. */
  readonly cost: number;
  /** Whether its probabilities and models come back with its scores, as it may well join the final model. */
  readonly detailed: boolean;
  /** It stops after its first fit if that has less merit than this. */
  readonly bar: number;
}

/** All that the search knows of a scored candidate. Merit is a score turned so that higher is better. */
export interface Entry {
  readonly candidate: Candidate;
  readonly status: Trial["status"];
  /** Means over the folds, and NaN unless the entry is complete. */
  readonly score: number;
  readonly merit: number;
  readonly logLoss: number;
  readonly size: number;
  readonly rounds: number;
  /** The merit of its first fit. */
  readonly screen: number;
  /** The work of all its fits. */
  readonly work: number;
  readonly error?: Error;
  /** Its detailed results, one for each fold, for as long as it may join the final model. */
  folds?: readonly FitResult[];
}
