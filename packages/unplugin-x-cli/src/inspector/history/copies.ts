// A call as text to paste: a shell command, a script, or a call of the typed client.
import path from 'node:path'
import { methodNames, type SkillState, shellCall, shellWord, toolMethodNames } from '@x-cli/compiler'
import { argumentLabel, type Ir, kindTraits, LINK_ARG, MASKED, SELECT_ARG, shortNameOf, type Tool } from '@x-cli/ir'
import { REDACTED } from '@x-cli/runtime'
import type { NodeOptions } from '@x-cli/serve/serving'
import { isRecord, memoize } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'
import type { CallRecord } from '../protocol.js'

type Copies = CallRecord['copies']
type Arguments = Record<string, unknown>

interface Setting {
  skill: SkillState
  options: NodeOptions
  root: string
}

export function copiesOfCall(tool: Tool, args: Arguments, setting: Setting): Copies {
  const name = shortNameOf(setting.skill.ir, tool)
  return withWarnings({
    Shell: shellCall(name, args, shellClient(setting)),
    Script: `return await api${name.split('.').map(member).join('')}(${literalOf(args)})`,
    Client: clientCall(tool, args, setting.skill),
  })
}

export function copiesOfScript(code: string, readOnly: boolean, setting: Setting): Copies {
  return withWarnings({
    Shell: `printf '%s' ${shellWord(code)} | ${shellClient(setting)}${readOnly ? ' --read-only' : ''} run`,
    Script: code,
    Client: `await runtime.run(${JSON.stringify(code)}${readOnly ? ', { readOnly: true }' : ''})`,
  })
}

function withWarnings(texts: Record<'Shell' | 'Script' | 'Client', string | undefined>): Copies {
  return Object.entries(texts).flatMap(([label, text]) => {
    if (text === undefined) return []
    const markers = [REDACTED, MASKED].filter((marker) => text.includes(marker))
    const warning = `${label === 'Shell' ? '#' : '//'} Secrets were left out. Put the real values in first.\n`
    return { label: label as keyof typeof texts, text: markers.length > 0 ? warning + text : text }
  })
}

/** It goes where the call went: a call to the mock must not be repeated on the real backend. */
function shellClient({ skill: { folders }, options: { mock, baseUrl, baseUrls = {} }, root }: Setting): string {
  const folder = path.relative(root, folders.anthropic ?? folders.mcp ?? root)
  const addresses = [
    ...(baseUrl ? [withoutLogin(baseUrl)] : []),
    ...Object.entries(baseUrls).map(([api, url]) => `${api}=${withoutLogin(url)}`),
  ]
  const flags = mock ? ['--mock'] : addresses.flatMap((address) => ['--base-url', address])
  return ['node', path.join(folder, 'scripts/api.mjs').replaceAll(path.sep, '/'), ...flags].map(shellWord).join(' ')
}

const withoutLogin = (url: string): string => url.replace(/\/\/[^/]*@/, '//').replace(/\?.*/s, `?${REDACTED}`)

const methodsOf = memoize((ir: Ir) => [...methodNames(Object.values(ir.endpoints))])

/** The client is made from the API as it was written, with no rules. */
function clientCall(tool: Tool, given: Arguments, { clients }: SkillState): string | undefined {
  if (!kindTraits(tool).request) {
    const [, name] = [...toolMethodNames(clients.skill)].find(([{ id }]) => id === tool.id) ?? []
    return name && `await tools.${name}(${literalOf(given)})`
  }
  const { [SELECT_ARG]: _, [LINK_ARG]: link, ...args } = given
  const api = tool.api === undefined ? clients.skill : clients.apis.get(tool.api)
  const [, name] = (api && methodsOf(api).find(([{ id }]) => tool.id === (tool.api ? `${tool.api}.${id}` : id))) ?? []
  // The client cannot follow a page's link, and would give the first page instead.
  if (!name || link !== undefined) return undefined
  const fixed = (tool.rules?.fixed ?? []).map((one) => JSON.stringify(argumentLabel(one)))
  const note = fixed.length > 0 ? `// Rules do not bind the client, so add ${fixed.join(', ')}.\n` : ''
  return `${note}await api.${name}(${literalOf(args)})`
}

const IDENTIFIER = /^[\p{L}_$][\p{L}\p{N}_$]*$/u
const member = (name: string): string => (IDENTIFIER.test(name) ? `.${name}` : `[${JSON.stringify(name)}]`)

/** As JavaScript, in which the digits of JSON would be rounded. */
function literalOf(value: unknown): string {
  if (typeof value === 'bigint') return `${value}n`
  if (value instanceof Number) return JSON.stringify(String(value))
  if (Array.isArray(value)) return `[${value.map(literalOf).join(', ')}]`
  if (!isRecord(value)) return stringifyJson(value)
  const keyOf = (key: string): string =>
    key === '__proto__' ? `["${key}"]` : IDENTIFIER.test(key) ? key : JSON.stringify(key)
  const members = Object.entries(value).map(([key, inner]) => `${keyOf(key)}: ${literalOf(inner)}`)
  return members.length > 0 ? `{ ${members.join(', ')} }` : '{}'
}
