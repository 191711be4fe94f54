import type { Reporter, Where } from './problem.js'

type Report = [severity: keyof Reporter, code: string, message: string, where: Where | undefined]

interface HeldReporter extends Reporter {
  passTo(reporter: Reporter, originOf?: (where: Where) => Where): void
}

/** Keeps the reports of work that may have to be done again. */
export function heldReporter(): HeldReporter {
  const reports: Report[] = []
  return {
    error: (code, message, where) => void reports.push(['error', code, message, where]),
    warn: (code, message, where) => void reports.push(['warn', code, message, where]),
    passTo(reporter, originOf = (where) => where) {
      for (const [severity, code, message, where] of reports)
        reporter[severity](code, message, where && originOf(where))
    },
  }
}
