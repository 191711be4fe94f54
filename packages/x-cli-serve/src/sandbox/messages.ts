import type { FieldUse, ScriptAnswer, ScriptEnding, ScriptHost, ScriptJob } from '@x-cli/runtime'

export interface ThreadJob extends ScriptJob {
  mayGuess?: boolean
  prepared?: Prepared
  /** After a wrong guess: the host's answers so far, and how many messages it has heard. */
  past?: { answers: ScriptAnswer[]; heard: number }
}

export interface ThreadHost extends ScriptHost {
  checkGuess?(request: string): void
  /** The script has looked at a guessed answer. */
  dropGuesses?(): void
}

/** A stand-in whose fields are not known. */
export const GUESS: ScriptAnswer = { json: '', isStandIn: true }

export const confirmsGuess = ({ isStandIn, failed, json }: ScriptAnswer): boolean =>
  isStandIn === true && !failed && json.startsWith('{')

export type ToWorker = { job: ThreadJob } | { id: number; answer: ScriptAnswer } | { drop: true } | { stop: true }

export type FromWorker =
  | { prepared: Prepared }
  | { id: number; request: string }
  | { guessed: string[] }
  | { hasUsedGuess: true }
  | { log: string }
  | { observation: string }
  | { ending: ScriptEnding /** False where the thread holds on to much memory. */; isReusable: boolean }

/** The only way out of the sandbox. It takes and gives nothing but text and numbers. */
export interface Outside {
  request(id: number, json: string): void
  useGuess(): void
  sleep(id: number, ms: number): void
  log(line: string): void
  observe(json: string): void
  /** From `[address, base, part to set, value]` to the parts of a URL, or null. */
  url(request: string): string
  /** Gives `[the query if it changed, the method's result]`. */
  query(text: string, method: string, args: string): string
  /** `setting` is `[a name in Intl, locales, options]`. Gives `[the method's result, an error's name, its message]`. */
  intl(setting: string, method: string, args: string): string
  /** Apart from `intl`, since a sort calls it very often. */
  collate(setting: string, left: string, right: string): number
}

const FORMATTING = ['format', 'formatToParts']
export const INTL_METHODS: Record<string, string[]> = {
  DateTimeFormat: [...FORMATTING, 'formatRange'],
  NumberFormat: [...FORMATTING, 'formatRange'],
  RelativeTimeFormat: FORMATTING,
  ListFormat: FORMATTING,
  PluralRules: ['select'],
  Collator: [],
}

export const URL_PARTS = [
  'href',
  'origin',
  'protocol',
  'username',
  'password',
  'host',
  'hostname',
  'port',
  'pathname',
  'search',
  'hash',
] as const
export const QUERY_METHODS = [
  'append',
  'delete',
  'get',
  'getAll',
  'has',
  'set',
  'sort',
  'entries',
  'keys',
  'values',
  'toString',
] as const

/** What a script's source writes out. */
export interface Outline {
  uses: FieldUse[]
  texts: string[]
}

/** A script as JavaScript, with its checks. */
export interface Prepared {
  code: string
  outline: Outline
}

/** The global through which a script's rewritten comparisons go. */
export const CHECKS = '$checks'

/** The only way in. */
export interface Inside {
  start(main: unknown, outline: string, apis: string, inputs: string | undefined, replay: string): void
  /** Settles a request, or wakes a timer. Plain JSON holds no long number, and is quicker to read. */
  answer(id: number, json: string, failed: boolean, isPlain: boolean, places?: string, isStandIn?: boolean): void
  /** Told of each rejection that has no handler, and again if it gets one. */
  rejected(promise: unknown, reason: unknown, isHandled: boolean): void
  /** Asked whenever the script has nothing left to run: how it ended as JSON, or nothing if it goes on. */
  ending(): string | undefined
}

/** The script's name in stack traces. */
export const SCRIPT_FILE = 'script.js'

export const lineIn = (stack: unknown): number | undefined =>
  Number(/\bscript\.js:(\d+)/.exec(String(stack))?.[1]) || undefined
