declare const DARWINFIT_VERSION: string;

/** The package's version, filled in by the build. */
export const version: string = DARWINFIT_VERSION;
