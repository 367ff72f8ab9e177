declare const DARWINFIT_WEB_WORKER: string;

/**
 * The built web-worker entry, filled in by the build. As a file of its own it would be lost by some bundlers, and
 * refused by browsers when the library comes from another origin.
 */
export const workerUrl = URL.createObjectURL(new Blob([DARWINFIT_WEB_WORKER], { type: "text/javascript" }));
