// The `apis` of a redocly.yaml: names for documents, each with settings of its own.

import path from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type { Config } from '@redocly/openapi-core'
import { isUrl } from '../load/file-kinds.js'
import type { Project } from '../load/inputs.js'
import { realPath } from '../load/read.js'
import type { SkillOptions } from '../options.js'
import { SourceError } from '../problems/problem.js'
import { RedoclyConfig } from './config.js'

export interface RedoclyApi {
  alias?: string
  /** The document's absolute path, or its URL. */
  openapi: string
  overlays: string[]
  settings: Config
  config: RedoclyConfig
}

export const listApis = (config: RedoclyConfig): RedoclyApi[] =>
  Object.entries(config.settings.resolvedConfig.apis ?? {}).map(([alias, { root, overlays = [] }]) => ({
    alias,
    openapi: config.resolvePath(root),
    overlays: overlays.map((overlay) => config.resolvePath(overlay)),
    config,
    settings: config.settings.forAlias(alias),
  }))

/** The entry with this alias or this document. Any other document has the settings of the top level. */
export async function openApi(
  file: string,
  wanted: string,
  options: SkillOptions,
  project: Project,
): Promise<RedoclyApi> {
  const config = await RedoclyConfig.load(file, options, project)
  const apis = listApis(config)
  const openapi = isUrl(wanted) ? wanted : path.resolve(project.root, wanted)
  // A config file in another folder has put that folder before the alias.
  const named = apis.find(({ alias = '' }) => alias === wanted || config.resolvePath(alias) === openapi)
  if (named) return named
  const matching = apis.filter((api) => realPath(api.openapi) === realPath(openapi))
  const changes = ({ overlays, settings }: RedoclyApi): unknown => [
    overlays,
    settings.decorators,
    settings.preprocessors,
  ]
  const [first = { openapi, overlays: [], config, settings: config.settings }] = matching
  if (matching.every((api) => isDeepStrictEqual(changes(api), changes(first)))) return first
  const aliases = matching.map(({ alias }) => `"${alias}"`).join(' and ')
  const message = `${aliases} make different APIs of one document. Give the name of the one for agents in place of the document.`
  throw new SourceError('ambiguous-api', message, {
    file: config.file,
    pointer: ['apis', first.alias ?? ''],
    atKey: true,
  })
}
