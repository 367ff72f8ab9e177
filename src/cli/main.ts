import { Command, CommanderError } from "commander";
import { isInputError } from "../core/errors.js";
import { version } from "../core/version.js";
import { commands, examples } from "./commands.js";
import { tell } from "./tell.js";

function exitCodeOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  const failure = error instanceof Error ? error : new Error(String(error));
  if (failure.name === "AbortError") {
    tell("Stopped before there was a model to save.");
    return 130;
  }
  const isExplained = isInputError(error) || failure.name === "ResourceError";
  tell(isExplained ? `error: ${failure.message}` : (failure.stack ?? failure.message));
  return isInputError(error) ? 2 : 1;
}

/** A reader that leaves early, as `head` does, must not end a search or bring a stack trace. */
function watchOutput(): void {
  process.stderr.on("error", () => {});
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") return;
    tell(`error: Cannot write the output (${error.message}).`);
    process.exitCode = 1;
  });
}

export async function main(argv: string[]): Promise<void> {
  watchOutput();
  const program = new Command("darwinfit")
    .description("Evolves classifiers: a table goes in, and a tuned model with an honest score comes out.")
    .version(version)
    .exitOverride()
    .addHelpText(
      "after",
      examples(
        "inspect churn.csv",
        "tune churn.csv --target Churn --out run",
        "predict run/model.json new.csv",
      ),
    );
  // A command that is named needs no other's flags, and declaring them all slows its start.
  const names = Object.hasOwn(commands, argv[2]) ? [argv[2]] : Object.keys(commands);
  for (const name of names) commands[name](program.command(name));
  await program.parseAsync(argv).catch((error) => {
    process.exitCode = exitCodeOf(error);
  });
}
