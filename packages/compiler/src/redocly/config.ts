// A redocly.yaml decides what agents must not see, so whatever in it cannot be understood is an error.

import path from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { type Config, DEFAULT_PROJECT_PLUGIN_PATHS, IGNORE_FILE, lintConfig, loadConfig } from '@redocly/openapi-core'
import { ifPossible, isRecord, mapValues, messageOf } from '@x-cli/util'
import { type DocNode, listChildren, rootOf, whereKeyOf, whereOf } from '../load/doc-node.js'
import { isUrl } from '../load/file-kinds.js'
import { DocumentFiles } from '../load/files.js'
import type { Project } from '../load/inputs.js'
import { markUnrepeatable } from '../load/observe.js'
import { findKind, readBytes } from '../load/read.js'
import { remoteRefError } from '../load/references.js'
import type { SkillOptions } from '../options.js'
import { SourceError, type Where } from '../problems/problem.js'
import { importPlugins } from './plugins.js'
import { describeProblem, LoaderResolver, locateProblem } from './resolver.js'

/** The settings that change a build. A mistake in any other, such as those of Redocly's portal, does not stop it. */
const BUILD_SETTING = /^(apis|root|overlays|extends|plugins|\w*decorators|\w*preprocessors)$/i

export class RedoclyConfig {
  readonly file: string
  readonly #files: DocumentFiles
  readonly #project: Project
  #pluginPlace: (error: unknown) => Where | undefined = () => undefined
  /** Set by `load`. */
  settings!: Config

  private constructor(file: string, project: Project) {
    this.file = file
    this.#project = project
    this.#files = new DocumentFiles(file, project.inputs)
  }

  /** Throws a SourceError. */
  static async load(file: string, options: SkillOptions, project: Project): Promise<RedoclyConfig> {
    const config = new RedoclyConfig(file, project)
    await config.#read(options).catch((error) => Promise.reject(config.explain(error)))
    await config.#check(options)
    return config
  }

  /** A path in the file starts at the file's folder. */
  resolvePath(written: string): string {
    return isUrl(written) ? written : path.resolve(path.dirname(this.file), written)
  }

  /** Where a key or a text is written, in this file or one that it extends. */
  locate(matches: (text: string) => boolean): Where {
    const search = (node: DocNode): Where[] => {
      if (node.parent && typeof node.key === 'string' && matches(node.key)) return [whereKeyOf(node)]
      if (typeof node.value === 'string' && matches(node.value)) return [whereOf(node)]
      return listChildren(node).flatMap(search)
    }
    return this.#files.sources().map(rootOf).flatMap(search)[0] ?? { file: this.file, pointer: [] }
  }

  /** What Redocly or a plugin threw, at the plugin's line, or else at the setting that the message names. */
  explain(error: unknown, suspects: string[] = []): SourceError {
    if (error instanceof SourceError) return error
    const message = stripVTControlCharacters(messageOf(error)).split('\n\n')[0] as string
    const named = /"([^"]+)"(?: rule| not found)|^Invalid config (\S+):/.exec(message)?.slice(1).find(Boolean)
    const where = this.#pluginPlace(error) ?? this.locate((text) => (named ? text === named : suspects.includes(text)))
    return new SourceError('bad-redocly-config', `${path.basename(this.file)} cannot be applied: ${message}`, where)
  }

  /** The first pass only lists the plugins. Redocly would import them itself, and then never see an edit. */
  async #read(options: SkillOptions): Promise<void> {
    const { root, inputs } = this.#project
    const listed = await this.#resolve(options, { skipPluginEval: true })
    const files = listed.plugins.flatMap(({ absolutePath }) => absolutePath ?? [])
    const isProjectsOwn = options.redocly || /^(\.\.[\\/]?)*$/.test(path.relative(root, path.dirname(this.file)))
    if (files.length > 0 && !isProjectsOwn) {
      const message = `This file was found beside the document, so its plugins are not run unasked. Name it in "redocly" (--redocly), or set that to false (--no-redocly).`
      throw new SourceError(
        'bad-redocly-config',
        message,
        this.locate((text) => text === 'plugins'),
      )
    }
    // A plugin may read anything, and so may a lint rule.
    if (files.length > 0 || options.lint) markUnrepeatable()
    // Redocly reads these by itself.
    ifPossible(() => readBytes(this.resolvePath(IGNORE_FILE)))
    for (const theme of DEFAULT_PROJECT_PLUGIN_PATHS) findKind(this.resolvePath(theme))
    const plugins = await importPlugins(files, this.file, inputs.files)
    this.#pluginPlace = plugins.locate
    this.settings = await this.#resolve(options, { plugins: await plugins.create() })
    inputs.files.add(this.resolvePath(IGNORE_FILE))
  }

  async #resolve(options: SkillOptions, pass: Parameters<typeof loadConfig>[0]): Promise<Config> {
    // Redocly skips an `extends` that it cannot read.
    let failure: SourceError | undefined
    const externalRefResolver = new LoaderResolver(async (location, base) => {
      const isAllowed = isUrl(location) ? options.allowRemoteRefs : !(base && isUrl(base))
      const source = isAllowed ? await this.#files.load(location) : remoteRefError(location)
      if (source instanceof SourceError) {
        const where = this.locate((text) => path.basename(text) === path.basename(location))
        failure ??= new SourceError(source.code, source.message, source.where ?? (base ? where : undefined))
        throw failure
      }
      const data = structuredClone(source.data ?? {})
      return { ...source, data: pass?.skipPluginEval ? data : withoutPlugins(data) }
    })
    const config = await loadConfig({ ...pass, configPath: this.file, externalRefResolver })
    if (failure) throw failure
    return config
  }

  async #check({ lint }: SkillOptions): Promise<void> {
    const errors: SourceError[] = []
    for (const problem of await lintConfig({ config: this.settings })) {
      const where = locateProblem(problem)
      const keys = where?.pointer.map(String) ?? []
      // An API's entry has the settings of the top level.
      const key = keys[0] === 'apis' && keys.length > 2 ? keys[2] : keys[0]
      const stopsBuild = [key ?? 'apis', ...problem.suggest].some((name) => BUILD_SETTING.test(name))
      if (stopsBuild) errors.push(new SourceError('bad-redocly-config', describeProblem(problem), where))
      else if (lint) this.#project.reporter.warn('bad-redocly-config', describeProblem(problem), where)
    }
    for (const { code, message, where } of errors) this.#project.reporter.error(code, message, where)
    if (errors[0]) throw errors[0]
  }
}

function withoutPlugins(data: unknown): unknown {
  if (!isRecord(data)) return data
  const { plugins: _, ...rest } = data
  return isRecord(rest.apis) ? { ...rest, apis: mapValues(rest.apis, withoutPlugins) } : rest
}
