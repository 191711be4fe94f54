// One plugin instance's life in a bundler, in terms that every bundler can be fitted to.
import path from 'node:path'
import {
  type Builder,
  backupNotes,
  createBuilder,
  createSession,
  formatProblems,
  isError,
  type ModuleSettings,
  type Options,
  optionFaults,
  optionsKey,
  type Problem,
  type Session,
  type State,
  shortPath,
  summarize,
} from '@x-cli/compiler/building'

import { findCache } from '../build-cache.js'
import { runtimeFile } from '../package-file.js'
import { refreshCopies } from '../setup/refresh-copies.js'
import { looksPublic, publicNotice } from './public-folder.js'

export const PLUGIN_NAME = 'x-cli'

export type Log = Record<'info' | 'warn' | 'error', (text: string) => void>

const toStderr = (text: string): void => void process.stderr.write(`[${PLUGIN_NAME}] ${text}\n`)

/** Instances with the same root and options, as in a client and a server build, share one run. */
const openHosts = new Set<Host>()
/** The problem lists, one for each run, whose warnings have been shown. */
const shown = new WeakSet<Problem[]>()

export const openSkillNames = (): string[] =>
  [...openHosts].flatMap(({ session }) => session.state.skills.map(({ name }) => name))

export function assertValidOptions(options: Options): void {
  const faults = optionFaults(options)
  if (faults.length > 0) throw new TypeError(faults.map(({ message }) => `[${PLUGIN_NAME}] ${message}`).join('\n'))
}

interface Work {
  key: string
  builder: Builder
  session: Session
}

export class Host {
  root = process.cwd()
  /** `skills` inside the bundler's output directory, once that is known. */
  outDir: string | undefined
  /** Whether the bundler says that its output is for browsers. */
  isForBrowsers = false
  moduleSettings: ModuleSettings = {}
  log: Log = { info: toStderr, warn: toStderr, error: toStderr }
  readonly #options: Options
  #work: Work | undefined
  #unsubscribe: (() => void) | undefined
  readonly #cleanups: (() => Promise<void>)[] = []
  #summarized: Problem[] | undefined
  /** The session asks for `outDir` only if no option names a folder. */
  #usesOutDir = false
  #hasCheckedOutDir = false

  constructor(options: Options) {
    this.#options = options
  }

  get session(): Session {
    if (this.#work?.key !== this.#key) {
      const shared = [...openHosts].map((host) => host.#work).find((work) => work?.key === this.#key)
      this.#work = this.#createWork(shared?.builder)
    }
    openHosts.add(this)
    return this.#work.session
  }

  /** Forgets earlier runs, since a URL or an environment variable changes with no file to tell of it. */
  async startAfresh(): Promise<void> {
    await this.close()
    this.#work = this.#createWork(undefined)
  }

  /** Before modules resolve: compiles, and writes the clients. The bundler is to show the problems that it gives. */
  async start(): Promise<{ state: State; errors: Problem[]; warnings: Problem[] }> {
    await this.current()
    let state = await this.session.prepare()
    // The bundler would wait for ever for a remedy that was saved while the error was being worked out.
    if (!state.ok) state = await this.session.prepare()
    for (const note of backupNotes(state.changes.backups, this.root)) this.log.warn(note)
    return { state, errors: state.problems.filter(isError), warnings: unseenWarnings(state) }
  }

  /** After the bundler has cleaned and filled its folder: writes the skills, and gives any failure to do so. */
  async finish(): Promise<Problem[]> {
    const state = await this.session.complete()
    if (state.ok && state.changes.written + state.changes.removed > 0) this.#summarize(state)
    if (state.ok) this.#warnIfPublic(state)
    return state.problems.filter(({ code }) => code === 'write-failed')
  }

  /** The bundler's watcher may notice a change before ours does. */
  async current(): Promise<State> {
    return this.#unsubscribe ? this.session.catchUp() : this.session.state
  }

  /** Keeps the output current without the bundler, which then rebuilds only if it imports a client that changed. */
  watch(onUpdate: (state: State) => void = (state) => this.report(state), { persistent = true } = {}): void {
    this.#unsubscribe ??= this.session.subscribe(onUpdate)
    this.session.watch({ persistent })
  }

  report(state: State): void {
    if (!state.ok) {
      const kept = state.skills.length > 0 ? '\nThe last good output is kept.' : ''
      this.log.error(this.format(state.problems) + kept)
      return
    }
    const warnings = unseenWarnings(state)
    if (warnings.length > 0) this.log.warn(this.format(warnings))
    this.#summarize(state)
  }

  format(problems: Problem[]): string {
    return formatProblems(problems, { root: this.root, color: false }).trimEnd()
  }

  /** An error without a stack, which would only show where the plugin noticed it. */
  failure(problems: Problem[]): Error {
    return Object.assign(new Error(this.format(problems)), { stack: '' })
  }

  onClose(cleanup: () => Promise<void>): void {
    this.#cleanups.push(cleanup)
  }

  async close(): Promise<void> {
    this.#unsubscribe?.()
    this.#unsubscribe = undefined
    openHosts.delete(this)
    for (const cleanup of this.#cleanups.splice(0)) await cleanup()
    await this.#work?.session.close()
  }

  get #key(): string {
    return optionsKey([this.root, this.#options])
  }

  #createWork(sharedBuilder: Builder | undefined): Work {
    const project = {
      root: this.root,
      options: this.#options,
      runtime: runtimeFile,
      cache: findCache(this.root),
      afterWrite: refreshCopies,
      moduleSettings: this.moduleSettings,
    }
    const builder = sharedBuilder ?? createBuilder(project)
    const outDir = (): string | undefined => {
      this.#usesOutDir = true
      return this.outDir
    }
    return { key: this.#key, builder, session: createSession({ ...project, builder, outDir }) }
  }

  #warnIfPublic({ skills }: State): void {
    const hasFiles = skills.some(({ folders }) => Object.keys(folders).length > 0)
    if (this.#hasCheckedOutDir || !this.#usesOutDir || !this.outDir || !hasFiles) return
    this.#hasCheckedOutDir = true
    const isPublic = this.isForBrowsers || looksPublic(path.dirname(this.outDir), this.root)
    if (isPublic) this.log.warn(publicNotice(shortPath(this.outDir, this.root)))
  }

  #summarize(state: State): void {
    if (this.#summarized === state.problems && state.changes.backups.length === 0) return
    this.#summarized = state.problems
    for (const line of summarize(state, this.root)) this.log.info(line)
  }
}

function unseenWarnings({ problems }: State): Problem[] {
  if (shown.has(problems)) return []
  shown.add(problems)
  return problems.filter((problem) => !isError(problem))
}
