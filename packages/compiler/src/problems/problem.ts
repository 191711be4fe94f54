import { InputError } from '@x-cli/util'

export interface Problem {
  severity: 'error' | 'warning'
  /** Stable, in kebab case: `unknown-endpoint`. */
  code: string
  message: string
  file?: string
  line?: number
  column?: number
  /** The source line, for showing the place. */
  excerpt?: string
  /** The column within `excerpt`, where the start of a long line was cut off. */
  excerptColumn?: number
}

/** A place in a source file. Its line and column are worked out only if a problem is reported there. */
export interface Where {
  /** Absolute. */
  file: string
  /** The keys that lead to the value. Where they lead nowhere, the last value on the way stands in. */
  pointer: readonly (string | number)[]
  /** Point at the last key, and not at its value. */
  atKey?: boolean
  /** The place in the text, where no keys lead to it: a syntax error. */
  position?: Position
}

/** Both count from 1. */
export interface Position {
  line: number
  column: number
}

export const within = (where: Where, ...keys: (string | number)[]): Where => ({
  file: where.file,
  pointer: [...where.pointer, ...keys],
})

/** Collects what is wrong, so that one run reports all of it. */
export interface Reporter {
  error(code: string, message: string, where?: Where): void
  warn(code: string, message: string, where?: Where): void
}

/** A parsed YAML or JSON file. */
export interface SourceFile {
  file: string
  text: string
  data: unknown
  /** Overlays or decorators have changed the data, so it may hold what the text does not. */
  isEdited?: true
}

/** A problem that ends the reading of a file. Whoever asked for the file reports it. */
export class SourceError extends InputError {
  readonly code: string
  readonly where: Where | undefined

  constructor(code: string, message: string, where?: Where) {
    super(message)
    this.code = code
    this.where = where
  }
}

/** Reports a SourceError at its own place, or else at `fallback`. Any other error is a crash, and is thrown on. */
export function reportFailure(error: unknown, reporter: Reporter, fallback?: Where): void {
  if (!(error instanceof SourceError)) throw error
  reporter.error(error.code, error.message, error.where ?? fallback)
}

export const isError = ({ severity }: Problem): boolean => severity === 'error'

/** The option `strict` turns warnings into errors. */
export const applyStrict = (problems: Problem[], strict: boolean | undefined): Problem[] =>
  strict ? problems.map((problem) => ({ ...problem, severity: 'error' })) : problems
