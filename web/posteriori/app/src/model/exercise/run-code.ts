/** Runs a student's code on an exercise's calls. The expected values never leave the page. */
import { Crashed, Python, TimedOut } from "../../runtime/python";
import type { CodeExercise } from "./data";
import type { CodeRun } from "./marking";

const IMPORT_LIMIT_MS = 60_000;
const EXPLANATION_LIMIT_MS = 10_000;

/** Rejects only for what is no fault of the code: Stop, a failed download, or a Python that cannot start. */
export function runCode(python: Python, exercise: CodeExercise, code: string): Promise<CodeRun> {
  return python.inTurn(async (call) => {
    try {
      await call("grading.calls.import_libraries", { code }, { timeLimitMs: IMPORT_LIMIT_MS });
      const details = { code, name: exercise.function, calls: exercise.calls, other_names: exercise.otherNames };
      return checked(await call("grading.calls.call_function", details, { timeLimitMs: exercise.seconds * 1000 }));
    } catch (reason) {
      if (reason instanceof TimedOut) return { status: "timeout" };
      if (reason instanceof Crashed) return { status: "crashed" };
      throw reason;
    }
  });
}

let spare = new Python();

/** Hear the result of each `runAlone`, so that a score need not run the same code again. */
export const runListeners: ((exercise: CodeExercise, code: string, run: CodeRun) => void)[] = [];

/** Starts the worker of the next `runAlone`, while the student is still typing. */
export function prepareToRun(): void {
  spare.start();
}

/** As on the teacher's page: in a new worker, with no network and nothing left by a lesson or an earlier check. */
export async function runAlone(exercise: CodeExercise, code: string): Promise<CodeRun> {
  const python = spare;
  spare = new Python();
  const run = await runCode(python, exercise, code)
    .then((ran) => explained(python, ran))
    .finally(() => python.close());
  for (const listener of runListeners) listener(exercise, code, run);
  return run;
}

async function explained(python: Python, run: CodeRun): Promise<CodeRun> {
  if (run.status !== "failed") return run;
  const explaining = python.call("grading.calls.explain_failure", {}, { timeLimitMs: EXPLANATION_LIMIT_MS });
  return { ...run, advice: await explaining.then(String, () => "") };
}

/** The student's code could have made the worker say anything. */
function checked(run: CodeRun | null): CodeRun {
  if (run?.status === "returned" && Array.isArray(run.values)) return run;
  if (run?.status === "failed") return { status: "failed", call: String(run.call), error: String(run.error) };
  return { status: run?.status === "missing" ? "missing" : "crashed" };
}
