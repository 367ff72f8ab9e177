import type { Island } from "./island.js";

interface Account {
  /** The work that the island has been billed for. */
  billed: number;
  /** What its recent candidates took off the model's loss, and what they cost. */
  gain: number;
  work: number;
  /** Its best loss when it last made progress, and its candidates since. */
  loss: number;
  stale: number;
}

/** Whether a loss has fallen by enough to count: a thousandth of itself. */
export function isProgress(before: number, after: number): boolean {
  return before - after > 0.001 * Math.abs(after);
}

/** How much of a generation's past still counts in the next. */
const memory = 0.7;

/** The claim of a family that adds nothing yet, against 1 for a family that is the whole model. */
const leastClaim = 0.03;

/** A family's claim halves with every so many candidates that bring it no progress: more where it has more genes. */
const patienceOf = ({ population }: Island) => 2 + 2 * (population[0]?.genome.length ?? 0);

/** A generation of fewer fits would leave workers idle. */
const fewestFits = 4;

/** Shares work out between islands, by what each adds to the model and has lately gained for its cost. */
export class Schedule {
  readonly #accounts: Map<Island, Account>;
  readonly #fitsPerCandidate: number;
  readonly #cheap: number;

  constructor(islands: readonly Island[], fitsPerCandidate: number, cheap: number) {
    this.#cheap = cheap;
    this.#accounts = new Map(
      islands.map((island) => [island, { billed: 0, gain: 0, work: 0, loss: Infinity, stale: 0 }]),
    );
    this.#fitsPerCandidate = fitsPerCandidate;
  }

  /** Books what an island's candidates of one generation cost. */
  bill(island: Island, work: number, candidates: number): void {
    const account = this.#accountOf(island);
    account.billed += work;
    account.work = memory * account.work + work;
    account.stale += candidates;
    const loss = -island.leaders[0]?.merit;
    if (isProgress(account.loss, loss)) Object.assign(account, { loss, stale: 0 });
  }

  /** Books what they took off the model's loss. */
  credit(island: Island, gain: number): void {
    const account = this.#accountOf(island);
    account.gain = memory * account.gain + gain;
  }

  /**
   * How many candidates each island gets: `slots` in all, or fewer once they would cost `allowance`. Families
   * that have not been tried come first, the cheapest first. `weightOf` gives a family's part in the model.
   */
  allot(open: readonly Island[], slots: number, allowance: number, weightOf: (island: Island) => number) {
    const yields = open.map((island) => {
      const { gain, work } = this.#accountOf(island);
      return work > 0 ? gain / work : 0;
    });
    const bestYield = Math.max(Number.MIN_VALUE, ...yields);
    const shares = open.map((island, index) => ({
      island,
      claim:
        (leastClaim + weightOf(island) + (0.3 * yields[index]) / bestYield) *
        0.5 ** Math.min(12, this.#accountOf(island).stale / patienceOf(island)),
      billed: this.#accountOf(island).billed,
      next: island.costAhead(0) * this.#fitsPerCandidate,
      count: 0,
    }));
    type Share = (typeof shares)[number];
    // The second candidate is the default, which is worth showing beside the tuned score if it comes cheap.
    const isOwed = ({ island, count, next }: Share) => island.told + count < (next < this.#cheap ? 2 : 1);
    const turnOf = (share: Share) =>
      isOwed(share)
        ? (share.island.told + share.count - 2) * 1e15 + share.next
        : (share.billed + share.next) / share.claim;
    for (let filled = 0, planned = 0; filled < slots && open.length > 0; filled++) {
      const share = shares.reduce((first, each) => (turnOf(each) < turnOf(first) ? each : first));
      if (filled * this.#fitsPerCandidate >= fewestFits && planned + share.next > allowance) break;
      planned += share.next;
      share.billed += share.next;
      share.next = share.island.costAhead(++share.count) * this.#fitsPerCandidate;
    }
    return shares.filter(({ count }) => count > 0).map(({ island, count }) => ({ island, count }));
  }

  #accountOf(island: Island): Account {
    return this.#accounts.get(island) as Account;
  }
}
