export type Params = Readonly<Record<string, unknown>>;

/** A learner with its options chosen. */
export interface Choice {
  readonly family: string;
  readonly params: Params;
  /** The columns that it uses, where they were selected. */
  readonly columns?: readonly string[];
}

/** One candidate of a search. Its score is a selection score, and only a complete trial has one. */
export interface Trial extends Choice {
  readonly trial: number;
  readonly generation: number;
  readonly status: "complete" | "pruned" | "failed";
  readonly score?: number;
  /** The number of nodes, weights or support vector values, as a mean over the folds. */
  readonly size?: number;
  readonly error?: string;
}

/** The selection scores of the whole population after a generation. The first is generation 0. */
export interface GenerationScores {
  readonly generation: number;
  readonly min: number;
  readonly mean: number;
  readonly max: number;
  readonly deviation: number;
}

export interface Progress {
  /** How much of the budget is spent, from 0 to 1. */
  readonly share: number;
  readonly metric: string;
  readonly best?: Trial;
  readonly history: readonly Trial[];
  readonly logbook: readonly GenerationScores[];
}
