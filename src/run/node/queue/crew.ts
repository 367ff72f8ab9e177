import { InputError } from "../../../core/errors.js";
import { ResourceError } from "../../resource-error.js";
import type { Service } from "./layout.js";
import type { Member } from "./roster.js";

/** How long a run waits for its first worker, and then, with work to lose, for workers or the server to return. */
const firstPatienceSeconds = 20;
const laterPatienceSeconds = 600;
/** Workers that start at the same moment as the run get this long before their absence is worth a word. */
const graceSeconds = 2;

/** Follows the workers that can serve a run, and says so when there are none. */
export class Crew {
  /** The threads of all fitting workers, when last there were any. */
  threads = 1;
  readonly #service: Service;
  readonly #address: string;
  readonly #onNotice?: (message: string) => void;
  #others: Member[] = [];
  #everSeen = false;
  #secondsAlone = 0;
  #secondsOffline = 0;
  #hasWarnedOfVersion = false;

  constructor(service: Service, address: string, onNotice?: (message: string) => void) {
    this.#service = service;
    this.#address = address;
    this.#onNotice = onNotice;
  }

  update(roster: readonly Member[]): void {
    const fitting = roster.filter(({ name }) => name === this.#service.name);
    this.#others = roster.filter((member) => !fitting.includes(member));
    if (fitting.length === 0) return;
    this.threads = fitting.reduce((total, { threads }) => total + threads, 0);
    this.#everSeen = true;
    this.#secondsAlone = 0;
    const mismatch = this.#versionMismatch();
    if (mismatch && !this.#hasWarnedOfVersion) this.#onNotice?.(`Some workers are left out. ${mismatch}`);
    this.#hasWarnedOfVersion ||= mismatch !== undefined;
  }

  /** To be called each second. Returns the error that ends a run which has waited long enough. */
  tick(isConnected: boolean): Error | undefined {
    this.#secondsOffline = isConnected ? 0 : this.#secondsOffline + 1;
    if (this.#secondsOffline > laterPatienceSeconds)
      return new ResourceError(`The server at ${this.#address} has been away for ${laterPatienceSeconds} s.`);
    if (!isConnected) return undefined;
    const seconds = this.#secondsAlone++;
    if (seconds < graceSeconds) return undefined;
    const mismatch = this.#versionMismatch();
    if (mismatch && !this.#everSeen)
      return new InputError(`No worker at ${this.#address} can be used. ${mismatch}`);
    const patience = this.#everSeen ? laterPatienceSeconds : firstPatienceSeconds;
    const others =
      this.#others.length > 0
        ? " The workers there serve other work, or another copy of the fitness file."
        : "";
    const problem = `No worker is serving this run at ${this.#address}.${others} Start one with: darwinfit worker --queue ${this.#address}${this.#service.flags}`;
    if (seconds === graceSeconds) this.#onNotice?.(`${problem} (waiting for ${patience} s)`);
    return seconds >= patience ? new InputError(problem) : undefined;
  }

  #versionMismatch(): string | undefined {
    const { version } = this.#service;
    const other = this.#others.find((member) => member.version !== version);
    return (
      other &&
      `This is darwinfit ${version}, but a worker has version ${other.version}. Install the same version on every machine.`
    );
  }
}
