// Takes the server's secrets out of what a program printed.

import { type CommandOptions, type CommandResult, REDACTED, toSecrets } from '@x-cli/runtime'
import { isRecord, mapChildren } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'
import { type Captured, type Finished, MAX_STDERR_BYTES, MAX_STDOUT_BYTES } from './spawn.js'

/** A program's end, with its streams as redacted text. */
export interface Printed extends Omit<Finished, 'stdout' | 'stderr'> {
  stdout: string
  stderr: string
  /** Stdout as it came. */
  raw: Captured
  redact(text: string): string
}

export function decodeStreams(finished: Finished, { secrets, variables = {} }: CommandOptions): Printed {
  const declared = toSecrets(variables)
  const longest = Math.max(0, ...[...declared.list(), ...(secrets?.list() ?? [])].map(({ length }) => length))
  // A second pass must not find a short secret in the marker of the first.
  const redact = (text: string): string =>
    text
      .split(REDACTED)
      .map((part) => declared.redactAll(secrets?.redact(part) ?? part))
      .join(REDACTED)
  const decode = ({ bytes, size }: Captured, limit: number): string => {
    const text = redact(new TextDecoder().decode(bytes.subarray(0, limit), { stream: size > limit }))
    // A cut may fall within a secret, whose first part would then not be recognised.
    return size > limit ? text.slice(0, Math.max(0, text.length - longest)) : text
  }
  const [stdout, stderr] = [decode(finished.stdout, MAX_STDOUT_BYTES), decode(finished.stderr, MAX_STDERR_BYTES)]
  return { ...finished, stdout, stderr, raw: finished.stdout, redact }
}

/** A program may escape a secret in its own way, as PHP does a slash, and parsing undoes that. */
export function redactParsed(output: unknown, { stdout, redact }: Printed): Pick<CommandResult, 'output' | 'stdout'> {
  let isFound = false
  const redactText = (text: string): string => {
    const shown = redact(text)
    isFound ||= shown !== text
    return shown
  }
  const visit = (value: unknown): unknown => {
    if (typeof value === 'string') return redactText(value)
    if (!isRecord(value)) return mapChildren(value, visit)
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [redactText(key), visit(inner)]))
  }
  const shown = /\\|''/.test(stdout) ? visit(output) : output
  return isFound ? { output: shown, stdout: stringifyJson(shown) } : { output, stdout }
}
