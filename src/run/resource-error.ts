/** Something that a run depends on has given out, such as the disk or the queue. The message says it all. */
export class ResourceError extends Error {
  override name = "ResourceError";
}
