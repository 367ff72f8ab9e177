import { InputError } from "../../../core/errors.js";

/** A queue's URL without its user, password and query: the only form in which one is ever shown or stored. */
export function publicAddress(queue: string): string {
  const url = URL.canParse(queue) ? new URL(queue) : undefined;
  // A password with a bare / or # in it would be read as the host and the path, so those forms are refused unseen.
  if (
    !url?.host ||
    !/^rediss?:$/.test(url.protocol) ||
    !/^\/?\d*$/.test(url.pathname) ||
    /[?#].*@/.test(queue)
  ) {
    throw new InputError(
      "The queue must be a URL such as redis://host:6379 or rediss://user:password@host:6380/0, with the password percent-encoded.",
    );
  }
  return `${url.protocol}//${url.host}${url.pathname}`;
}
