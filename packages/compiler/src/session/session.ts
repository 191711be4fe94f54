// What the plugin and the commands share: compile, emit, write and watch, with no bundler in sight.
import path from 'node:path'
import { messageOf } from '@x-cli/util'
import pLimit from 'p-limit'
import { isBuiltIn } from '../config/resolve.js'
import type { Config } from '../config/types.js'
import type { Problem } from '../problems/problem.js'
import type { Inputs } from '../watch/snapshot.js'
import { createWatcher, type Watcher } from '../watch/watcher.js'
import type { Build, BuiltSkill, Output, Progress } from './build.js'
import { type Builder, createBuilder, type Project } from './builder.js'
import { type Changes, type Destination, type Scope, stalePaths, write } from './destination.js'
import { foldersOf, type Layout } from './layout.js'
import { extendSkill } from './runs.js'

export interface SessionOptions extends Project {
  /** Where skills go if the options do not say. While there is no such folder, only clients are written. */
  outDir?: () => string | undefined
  /** Put a lone format of a lone skill straight in the output folder. */
  flatten?: boolean
  /** Keep the build in memory, and leave the disk alone. */
  inMemory?: boolean
  progress?: Progress
  /** Runs once the skills are on disk. What it finds is reported with the build's problems. */
  afterWrite?: (skills: SkillState[], root: string) => Promise<Problem[]>
  /** To share compile work with other sessions. */
  builder?: Builder
}

export interface SkillState extends BuiltSkill {
  /** Absolute. Empty while there is no output folder. */
  folders: Record<string, string>
}

export interface State {
  ok: boolean
  /** Of the latest run. */
  problems: Problem[]
  /** Of the last good run. */
  skills: SkillState[]
  /** Of the last good run. */
  devServer?: Config['devServer']
  inputs: Inputs
  /** What the latest run did on disk. */
  changes: Changes
}

const NO_CHANGES: Changes = { written: 0, removed: 0, backups: [] }

export class Session {
  readonly root: string
  state: State = { ok: true, problems: [], skills: [], inputs: { files: [], directories: [] }, changes: NO_CHANGES }
  readonly #options: SessionOptions
  readonly #builder: Builder
  readonly #enqueue = pLimit(1)
  readonly #listeners = new Set<(state: State) => void>()
  readonly #owners = new Set<string>()
  #lastGood: Output | undefined
  #delivered: Build | undefined
  #watcher: Watcher | undefined

  constructor(options: SessionOptions) {
    this.root = options.root
    this.#options = options
    this.#builder = options.builder ?? createBuilder(options)
  }

  /** Compiles if a source has changed, and writes what differs from the disk. Bad input never throws. */
  update(): Promise<State> {
    return this.#enqueue(async () => this.#announce(await this.#deliver(await this.#currentBuild(), 'all')))
  }

  /** As `update`, but does nothing at all if no source has changed. */
  catchUp(): Promise<State> {
    return this.#enqueue(async () => {
      const build = await this.#currentBuild()
      return build === this.#delivered ? this.state : this.#announce(await this.#deliver(build, 'all'))
    })
  }

  /** The first half of `update`, for a bundler that may yet erase its folder: it writes only what may be imported, and tells nobody. */
  prepare(): Promise<State> {
    return this.#enqueue(async () => this.#deliver(await this.#currentBuild(), 'importable'))
  }

  /** The second half: writes the skills that were prepared. A bad edit made since must not leave them erased. */
  complete(): Promise<State> {
    return this.#enqueue(async () => {
      const build = this.#delivered ?? (await this.#currentBuild())
      return this.#deliver(build, 'all', this.#lastGood)
    })
  }

  /** Writes nothing, and lists the files that `update` would change. */
  async check(): Promise<{ problems: Problem[]; stale: string[] | undefined }> {
    const { output, problems } = await this.#currentBuild()
    return { problems, stale: output && (await stalePaths(output, this.#destination(output, 'all'))) }
  }

  /** Updates after each change of a source, until `close`. Unless `persistent`, that keeps no process alive. */
  watch({ persistent = true } = {}): void {
    this.#watcher ??= createWatcher(
      () => void this.catchUp().catch((error) => this.#fail('internal-error', error)),
      (error) => this.#fail('watch-failed', error),
      persistent,
    )
    this.#watcher.follow(this.state.inputs)
  }

  /** The listener hears of each update, once its output is written or it has failed. */
  subscribe(listener: (state: State) => void): () => void {
    this.#listeners.add(listener)
    return () => void this.#listeners.delete(listener)
  }

  async close(): Promise<void> {
    this.#watcher?.close()
    this.#watcher = undefined
    await this.#enqueue(async () => {})
  }

  async #currentBuild(): Promise<Build> {
    const build = await this.#builder(this.#options.progress)
    this.#watcher?.follow(build.inputs)
    this.#lastGood = build.output ?? this.#lastGood
    if (build.output) this.#owners.add(build.output.settings.owner)
    return build
  }

  async #deliver(build: Build, scope: Scope, output = build.output): Promise<State> {
    const { problems, inputs } = build
    this.#delivered = build
    const { devServer } = this.#lastGood?.settings ?? {}
    const state = { ok: !!build.output, problems, inputs, devServer, skills: this.#skillStates(), changes: NO_CHANGES }
    try {
      const { inMemory, afterWrite } = this.#options
      if (output && !inMemory) {
        state.changes = await write(output, this.#destination(output, scope))
        if (afterWrite && scope === 'all')
          state.problems = [...problems, ...(await afterWrite(state.skills, this.root))]
      }
      this.state = state
    } catch (error) {
      this.state = failed(state, 'write-failed', error)
    }
    return this.state
  }

  #skillStates(): SkillState[] {
    if (!this.#lastGood) return []
    const layout = this.#layout(this.#lastGood)
    return this.#lastGood.skills.map((skill) => extendSkill(skill, { folders: layout ? foldersOf(skill, layout) : {} }))
  }

  #destination(output: Output, scope: Scope): Destination {
    return { root: this.root, scope, layout: this.#layout(output), packs: !this.#watcher, owners: [...this.#owners] }
  }

  #layout({ settings, skills }: Output): Layout | undefined {
    const outDir = settings.outDir ?? this.#options.outDir?.()
    if (outDir === undefined) return undefined
    const names = skills.flatMap(({ formats }) => Object.keys(formats))
    const isFlat = !!this.#options.flatten && names.length === 1 && names.every(isBuiltIn)
    return { outDir: path.resolve(this.root, outDir), isFlat }
  }

  #fail(code: string, error: unknown): void {
    this.state = failed({ ...this.state, problems: [] }, code, error)
    this.#announce(this.state)
  }

  #announce(state: State): State {
    for (const listener of this.#listeners) listener(state)
    return state
  }
}

export const createSession = (options: SessionOptions): Session => new Session(options)

function failed(state: State, code: string, error: unknown): State {
  const problem: Problem = { severity: 'error', code, message: messageOf(error) }
  return { ...state, ok: false, problems: [...state.problems, problem], changes: NO_CHANGES }
}
