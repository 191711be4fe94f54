// A call as text to paste: a shell command, a script, or a call of the typed client.
import path from 'node:path'
import { methodNames, type SkillState, shellCall, shellWord, toolMethodNames } from '@x-cli/compiler'
import {
  apisOf,
  argumentLabel,
  type Ir,
  kindTraits,
  LINK_ARG,
  MASKED,
  SELECT_ARG,
  shortNameOf,
  type Tool,
} from '@x-cli/ir'
import { type CallContext, REDACTED } from '@x-cli/runtime'
import type { NodeOptions } from '@x-cli/serve/serving'
import { memoize } from '@x-cli/util'
import { renderCall, renderLiteral } from '../../script-text.js'
import { configuredUrl } from '../overview.js'
import type { CallRecord } from '../protocol.js'
import { WORDS } from '../words/index.js'
import { findShellClient } from './shell-client.js'

type Copies = CallRecord['copies']
type Arguments = Record<string, unknown>

interface Setting {
  skill: SkillState
  options: NodeOptions
  root: string
  context?: CallContext
}

export function copiesOfCall(tool: Tool, args: Arguments, setting: Setting): Copies {
  const name = shortNameOf(setting.skill.ir, tool)
  const client = shellClient(setting)
  return withWarnings(setting, {
    Shell: client && shellCall(name, args, client),
    Script: `return ${renderCall(setting.skill.ir, tool, args)}`,
    Client: clientCall(tool, args, setting.skill),
  })
}

export function copiesOfScript(code: string, readOnly: boolean, setting: Setting): Copies {
  const client = shellClient(setting)
  return withWarnings(setting, {
    Shell: client && `printf '%s' ${shellWord(code)} | ${client}${readOnly ? ' --read-only' : ''} run`,
    Script: code,
    Client: `await runtime.run(${JSON.stringify(code)}${readOnly ? ', { readOnly: true }' : ''})`,
  })
}

/** Code holds no address, so it names the backend where that may not be the document's. */
function withWarnings(setting: Setting, texts: Record<Copies[number]['label'], string | undefined>): Copies {
  const words = WORDS[setting.skill.ir.lang]
  const replaced = listAddresses(setting).filter(({ isReplaced }) => isReplaced)
  const target = setting.options.mock
    ? words.toMock
    : replaced.length > 0 && words.toBackend(replaced.map(({ flag }) => flag).join(', '))
  return Object.entries(texts).flatMap(([label, text]) => {
    if (text === undefined) return []
    const isShell = label === 'Shell'
    const isPlan = setting.context?.mode === 'plan'
    const warnings = [
      isPlan && !isShell && words.copyWrites,
      [REDACTED, MASKED].some((marker) => text.includes(marker)) && words.secretsLeftOut,
      isShell ? hasTypedToken(setting) && words.tokenLeftOut : target && words.copyWentTo(target),
    ]
    const comments = warnings.flatMap((warning) => (warning ? `${isShell ? '#' : '//'} ${warning}\n` : []))
    return { label: label as keyof typeof texts, text: comments.join('') + text + (isPlan && isShell ? ' --plan' : '') }
  })
}

const hasTypedToken = ({ context }: Setting): boolean =>
  Boolean(context?.credential) || Object.keys(context?.credentials ?? {}).length > 0

/** `flag` is the value of `--base-url`. That replaces an operation's own server too, so such an API gets none. */
function listAddresses({ skill, options }: Setting): { flag: string; isReplaced: boolean }[] {
  return [...apisOf(skill.ir)].flatMap(([name, { base_url, endpoints }]) => {
    const configured = configuredUrl(options, name)
    const url = configured ?? (Object.values(endpoints).some(({ server }) => server) ? undefined : base_url)
    if (!url || !URL.canParse(url)) return []
    const isReplaced = url !== base_url || skill.options?.baseUrl !== undefined
    return { flag: `${name ? `${name}=` : ''}${withoutLogin(url).replace(/\s/g, encodeURIComponent)}`, isReplaced }
  })
}

/** It goes where the call went, and as the same caller: a call to the mock must not be repeated on the real backend. */
function shellClient(setting: Setting): string | undefined {
  const { skill, options, root, context } = setting
  const client = findShellClient(skill, root)
  const roles = context?.roles ?? options.roles ?? []
  const auth = options.authFile && !hasTypedToken(setting) ? ['--auth', path.relative(root, options.authFile)] : []
  const backend = options.mock
    ? ['--mock']
    : [...listAddresses(setting).flatMap(({ flag }) => ['--base-url', flag]), ...auth]
  return (
    client && [...client, ...(roles.length > 0 ? ['--roles', roles.join()] : []), ...backend].map(shellWord).join(' ')
  )
}

const withoutLogin = (url: string): string => url.replace(/\/\/[^/]*@/, '//').replace(/\?.*/s, `?${REDACTED}`)

const methodsOf = memoize((ir: Ir) => [...methodNames(Object.values(ir.endpoints))])

/** The client is made from the API as it was written, with no rules. */
function clientCall(tool: Tool, given: Arguments, { clients }: SkillState): string | undefined {
  if (!kindTraits(tool).request) {
    const [, name] = [...toolMethodNames(clients.skill)].find(([{ id }]) => id === tool.id) ?? []
    return name && `await tools.${name}(${renderLiteral(given)})`
  }
  const { [SELECT_ARG]: _, [LINK_ARG]: link, ...args } = given
  const api = tool.api === undefined ? clients.skill : clients.apis.get(tool.api)
  const [, name] = (api && methodsOf(api).find(([{ id }]) => tool.id === (tool.api ? `${tool.api}.${id}` : id))) ?? []
  // The client cannot follow a page's link, and would give the first page instead.
  if (!name || link !== undefined) return undefined
  const fixed = (tool.rules?.fixed ?? []).map((one) => JSON.stringify(argumentLabel(one)))
  const note = fixed.length > 0 ? `// Rules do not bind the client, so add ${fixed.join(', ')}.\n` : ''
  return `${note}await api.${name}(${renderLiteral(args)})`
}
