// In a skill with several APIs, each address and credential belongs to one. None is ever given to all by default.

import { type Ir, listMcpApis } from '@x-cli/ir'
import { didYouMean, InputError, namesSecret, own } from '@x-cli/util'
import type { BackendOptions } from '../core/options.js'

/** `billing=VALUE` and `billing:KEY=VALUE`. */
function split(entry: string, names: string[]): [api: string | undefined, rest: string] {
  const api = names.find((name) => entry.startsWith(`${name}=`) || entry.startsWith(`${name}:`))
  return api === undefined ? [undefined, entry] : [api, entry.slice(api.length + 1)]
}

/** Throws an InputError for an option that names no API where it must, or one that the skill lacks. */
export function checkApiOptions(options: BackendOptions, ir: Ir): void {
  const names = Object.keys(ir.apis ?? {})
  const unknown = Object.keys(options.baseUrls ?? {}).find((name) => !names.includes(name))
  if (unknown !== undefined) {
    const advice =
      names.length > 0 ? didYouMean(unknown, names) || ` It has ${names.join(', ')}.` : ' Give the URL alone.'
    throw new InputError(`A base URL is given for "${unknown}", but the skill has no API of that name.${advice}`)
  }
  // Calls that were meant for staging would go to the configured server.
  const shared = names.length < 2 ? options.baseUrl : undefined
  const unmoved = listMcpApis(ir).find((name) => own(options.baseUrls, name) ?? shared)
  if (unmoved !== undefined)
    throw new InputError(`${unmoved || ir.name} is an MCP server, and a base URL does not replace its "mcp.url".`)
  if (names.length < 2) return
  const isShared = (entry: string): boolean => split(entry, names)[0] === undefined
  const secretHeaders = Object.keys(options.extraHeaders ?? {}).filter(namesSecret)
  const form = [
    options.baseUrl !== undefined && `--base-url ${names[0]}=URL, or baseUrl: { ${names[0]}: URL }`,
    options.authBearer?.some(isShared) && `--auth-bearer ${names[0]}=TOKEN`,
    options.authHeaders?.some(isShared) && `--auth-header ${names[0]}:KEY=VALUE`,
    secretHeaders.some(isShared) && `--extra-header ${names[0]}:KEY=VALUE`,
  ].find(Boolean)
  if (form) throw new InputError(`This skill has several APIs (${names.join(', ')}), so say which is meant: ${form}.`)
}

/** The options of one API, as if it were alone. */
export function optionsOfApi(options: BackendOptions, name: string, names: string[]): BackendOptions {
  const ownOf = (entries: string[] = []): string[] =>
    entries.map((entry) => split(entry, names)).flatMap(([api = name, rest]) => (api === name ? [rest] : []))
  const extraHeaders = Object.entries(options.extraHeaders ?? {}).flatMap(([key, value]) =>
    ownOf([key]).map((header) => [header, value]),
  )
  return {
    ...options,
    api: { name, among: names },
    baseUrl: own(options.baseUrls, name) ?? options.baseUrl,
    authBearer: ownOf(options.authBearer),
    authHeaders: ownOf(options.authHeaders),
    extraHeaders: Object.fromEntries(extraHeaders),
  }
}
