// The YAML of an auth file. No message here quotes the file, since any part of it may be a secret.

import { AUTH_FILE_VARIABLE, hideVariables, showVariables } from '@x-cli/ir'
import { InputError, own } from '@x-cli/util'
import { type Document, type ErrorCode, isAlias, LineCounter, type Node, parseDocument, type YAMLError } from 'yaml'
import type { BackendOptions, Environment } from '../core/options.js'

/** Bounds what aliases can expand to. */
const MAX_VALUES = 2_000

const QUOTE_IT = 'Put the value in single quotes.'
const SYNTAX_ADVICE: Partial<Record<ErrorCode, string>> = {
  BAD_SCALAR_START: `A value begins with a character that YAML reserves. ${QUOTE_IT}`,
  TAG_RESOLVE_FAILED: `A value begins with "!". ${QUOTE_IT}`,
  BAD_DQ_ESCAPE: `A backslash in double quotes is an escape. ${QUOTE_IT}`,
  DUPLICATE_KEY: 'This key is given twice.',
  MULTIPLE_DOCS: 'The file holds more than one document.',
  TAB_AS_INDENT: 'Indent with spaces, not tabs.',
  MISSING_CHAR: 'A closing quote, a comma or a ": " is missing.',
}
const GENERAL_ADVICE = 'Check the indentation and the ": " after each key, and quote values that hold punctuation.'

export class Source {
  readonly root: Node | null
  readonly envNames = new Set<string>()
  /** Absent where the source was given as data. */
  readonly #file: string | undefined
  readonly #env: Environment
  readonly #lines = new LineCounter()
  readonly #document: Document
  #visited = 0

  constructor(auth: NonNullable<BackendOptions['auth']>, env: Environment) {
    this.#file = 'file' in auth ? auth.file.name : undefined
    this.#env = env
    const written = 'file' in auth ? auth.file.text.replace(/\r\n?/g, '\n') : JSON.stringify(auth.data)
    const text = hideVariables(written)
    this.#document = parseDocument(text, { lineCounter: this.#lines, prettyErrors: false, logLevel: 'silent' })
    const [fault] = [...this.#document.errors, ...this.#document.warnings]
    if (fault) throw this.#errorAt(fault.pos[0], `This is not valid YAML. ${adviceOn(fault, text)}`)
    this.root = this.#document.contents
  }

  error(node: Node | null | undefined, message: string): InputError {
    return this.#errorAt(node?.range?.[0] ?? 0, message)
  }

  /** The node itself, or what an alias stands for. */
  follow(node: unknown): Node | undefined {
    if (++this.#visited > MAX_VALUES) throw this.error(node as Node, `The file holds more than ${MAX_VALUES} values.`)
    if (!isAlias(node)) return (node ?? undefined) as Node | undefined
    const target = node.resolve(this.#document)
    if (!target) throw this.error(node, `A value begins with "*", which YAML reads as an alias. ${QUOTE_IT}`)
    // An anchor comes before its alias, so the alias is inside it unless it has ended.
    if ((node.range?.[0] ?? 0) < (target.range?.[1] ?? 0))
      throw this.error(node, 'An alias lies inside the value that it stands for.')
    return target
  }

  /** Fills in `${NAME}` and `${NAME:-default}`. `$${NAME}` stays as text. */
  expand(text: string, node: Node): string {
    return showVariables(text).replace(
      AUTH_FILE_VARIABLE,
      (variable, escaped: string, name: string, fallback: string | undefined) => {
        if (escaped) return variable.slice(1)
        this.envNames.add(name)
        const value = own(this.#env, name) || fallback
        if (value === undefined) throw this.error(node, `The environment variable ${name} is not set.`)
        return value
      },
    )
  }

  #errorAt(offset: number, message: string): InputError {
    if (this.#file === undefined) return new InputError(`The option "auth": ${message}`)
    const { line, col } = this.#lines.linePos(offset)
    return new InputError(`${this.#file}:${line}:${col}: ${message}`)
  }
}

function adviceOn({ code, pos: [offset] }: YAMLError, text: string): string {
  const line = text.slice(text.lastIndexOf('\n', offset) + 1).split('\n', 1)[0] ?? ''
  if (/[\u00a0\u3000\uff1a]/.test(line))
    return 'This line has a no-break space, or a full-width space or colon. Retype it.'
  return SYNTAX_ADVICE[code] ?? GENERAL_ADVICE
}
