import type { Island } from "./island.js";

interface Account {
  /** The work that the island has been billed for. */
  billed: number;
  /** What its recent candidates took off the model's loss, and what they cost. */
  gain: number;
  work: number;
}

/** How much of a generation's past still counts in the next. */
const memory = 0.7;

/** The claim of a family that adds nothing yet, against 1 for a family that is the whole model. */
const leastClaim = 0.03;

/** A family's claim halves with every so many candidates that bring it no new best. */
const patience = 10;

/** Shares work out between islands, by what each adds to the model and has lately gained for its cost. */
export class Schedule {
  readonly #accounts: Map<Island, Account>;
  readonly #fitsPerCandidate: number;
  readonly #cheap: number;

  constructor(islands: readonly Island[], fitsPerCandidate: number, cheap: number) {
    this.#cheap = cheap;
    this.#accounts = new Map(islands.map((island) => [island, { billed: 0, gain: 0, work: 0 }]));
    this.#fitsPerCandidate = fitsPerCandidate;
  }

  /** Books what an island's candidates of one generation cost and gained. */
  record(island: Island, work: number, gain: number): void {
    const account = this.#accounts.get(island) as Account;
    account.billed += work;
    account.work = memory * account.work + work;
    account.gain = memory * account.gain + gain;
  }

  /**
   * How many candidates each island gets: `slots` in all, or fewer once they would cost `allowance`. Families
   * that have not been tried come first, the cheapest first. `weightOf` gives a family's part in the model.
   */
  allot(open: readonly Island[], slots: number, allowance: number, weightOf: (island: Island) => number) {
    const yields = open.map((island) => {
      const { gain, work } = this.#accounts.get(island) as Account;
      return work > 0 ? gain / work : 0;
    });
    const bestYield = Math.max(Number.MIN_VALUE, ...yields);
    const shares = open.map((island, index) => ({
      island,
      claim:
        (leastClaim + weightOf(island) + (0.3 * yields[index]) / bestYield) *
        0.5 ** Math.min(6, island.stale / patience),
      billed: (this.#accounts.get(island) as Account).billed,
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
      if (filled > 0 && planned + share.next > allowance) break;
      planned += share.next;
      share.billed += share.next;
      share.next = share.island.costAhead(++share.count) * this.#fitsPerCandidate;
    }
    return shares.filter(({ count }) => count > 0).map(({ island, count }) => ({ island, count }));
  }
}
