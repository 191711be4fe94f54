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
}

/** A place in a source file. Its line and column are worked out only if a problem is reported there. */
export interface Where {
  /** Absolute. */
  file: string
  /** The keys that lead to the value. Where they lead nowhere, the last value on the way stands in. */
  pointer: readonly (string | number)[]
  /** Point at the last key, and not at its value. */
  atKey?: boolean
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
}
