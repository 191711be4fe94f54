// What differs between the kinds of tool, for code that treats all alike. A new kind needs a row here.

import { listFixedWords } from './cli-tool.js'
import { listServerSecrets } from './mcp-tool.js'
import type { Callable, Endpoint } from './model.js'

export interface Route {
  method: string
  path: string
}

export interface KindTraits {
  /** How a message names the kind. */
  noun: string
  /** Stands in a name for an id that gives none, or to tell two tools apart. */
  word: string
  /** Stands in a tool name for an id that gives none, ahead of `word`. */
  program?: string
  /** Where the gateway serves the tool, and how pages name it. */
  route: Route
  /** Where a call is one HTTP request, which has a method, a path and a status. */
  request?: Endpoint
  /** What a search shows it as, in place of its kind. */
  verb?: string
  /** Names the file beside the runtime that holds its executor, which only a skill with such a tool carries. */
  executor?: string
  /** The variables that hold the secrets of the server behind it. */
  serverSecrets?(): string[]
  /** A call starts a program on the server's machine. */
  startsProgram?: true
  /** The mock keeps no state for it, so a job may record its answers. */
  isRecorded?: true
  /** A call holds one of the sandbox's threads. */
  takesThread?: boolean
  /** Its argument `code` is a program that the caller wrote. */
  takesCode?: true
  /** The words of its command line, or the names of its steps. */
  parts: string[]
  /** Each argument's alias, with the name that its author wrote. */
  aliases(): [alias: string, name: string][]
  /** The ids of the tools that it can be seen to run. Absent for a kind that runs none. */
  calls?: string[]
}

export type ToolOfKind<Kind extends Callable['kind']> = Extract<Callable, { kind: Kind }>

/** A table with one function for each kind of tool. */
export type ByKind<Result, Rest extends unknown[] = []> = {
  [Kind in Callable['kind']]: (tool: ToolOfKind<Kind>, ...rest: Rest) => Result
}

/** Makes such a table a function of any tool. */
export const byKind =
  <Result, Rest extends unknown[] = []>(table: ByKind<Result, Rest>) =>
  (tool: Callable, ...rest: Rest): Result =>
    (table[tool.kind] as (tool: Callable, ...rest: Rest) => Result)(tool, ...rest)

/** Stands in a shown path for a value that a rule fixes. */
const FIXED_SEGMENT = '-'

export const kindTraits = byKind<KindTraits>({
  endpoint: (tool) => ({
    noun: 'endpoint',
    word: 'endpoint',
    route: { method: tool.method, path: (tool.api ? `/${tool.api}` : '') + shownPath(tool) },
    request: tool,
    verb: tool.protocol?.type ?? tool.method,
    executor: tool.protocol?.kind,
    parts: [],
    aliases: () => tool.params.filter(({ arg, name }) => arg !== name).map(({ arg, name }) => [arg, name]),
  }),
  cli: (tool) => ({
    noun: 'CLI tool',
    word: 'cli',
    program: [tool.command.split(/[\\/]/).at(-1), ...tool.subcommand].join('_'),
    startsProgram: true,
    isRecorded: true,
    route: { method: 'POST', path: `/_cli/${tool.tool_name}` },
    parts: [tool.command, ...listFixedWords(tool)],
    aliases: () => Object.entries(tool.aliases ?? {}),
  }),
  mcp: ({ server, tool_name, aliases = {} }) => ({
    noun: 'MCP tool',
    word: 'mcp',
    executor: 'mcp',
    serverSecrets: () => listServerSecrets(server),
    isRecorded: true,
    ...('command' in server && { startsProgram: true }),
    route: { method: 'POST', path: `/_mcp/${tool_name}` },
    parts: [],
    aliases: () => Object.entries(aliases),
  }),
  workflow: (tool) => ({
    noun: 'workflow',
    word: 'workflow',
    takesThread: tool.script !== undefined,
    route: { method: 'POST', path: `/_workflows/${tool.tool_name}` },
    parts: tool.steps.map(({ name }) => name),
    aliases: () => Object.entries(tool.aliases ?? {}),
    calls: tool.script?.calls ?? tool.steps.map(({ target }) => target),
  }),
  script: () => ({
    noun: 'script',
    word: 'script',
    takesThread: true,
    takesCode: true,
    route: { method: 'POST', path: '/_script' },
    parts: [],
    aliases: () => [],
    calls: [],
  }),
})

function shownPath({ path, rules }: Endpoint): string {
  let shown = path
  for (const fixed of rules?.fixed ?? []) {
    if ('param' in fixed && fixed.param.location === 'path')
      shown = shown.replaceAll(`{${fixed.param.name}}`, FIXED_SEGMENT)
  }
  return shown
}
