// How each host turns an entry of its config into a process or a request.
import os from 'node:os'
import path from 'node:path'
import { isRecord, mapValues } from '@x-cli/util'
import type { AgentName } from '../setup/agents.js'

type Texts = Record<string, string>
export type Entry = Record<string, unknown>

export interface LocalLaunch {
  command: string
  args: string[]
  env: Texts
  cwd: string
}

export interface RemoteLaunch {
  url: string
  headers: Texts
}

const GEMINI_WITHHOLDS = /TOKEN|SECRET|PASSW(OR)?D|KEY|AUTH|CREDENTIAL|CREDS|PRIVATE|CERT/i
const ALWAYS_PASSED = ['HOME', 'LOGNAME', 'PATH', 'SHELL', 'USER', 'LANG', 'LC_ALL', 'TERM', 'TMPDIR', 'TZ']
const EDITOR_VARIABLE = /\$\{(?:env:|(?=workspaceFolder|userHome|input:))([^}]+)\}()/g
/** Each finds a variable's name, and then its default. */
const VARIABLE: Record<AgentName, RegExp | undefined> = {
  claude: /\$\{(\w+)(?::-([^}]*))?\}/g,
  'claude-desktop': undefined,
  codex: undefined,
  cursor: EDITOR_VARIABLE,
  vscode: EDITOR_VARIABLE,
  gemini: /\$\{?(\w+)(?::-([^}]*))?\}?/g,
}

const textsIn = (value: unknown): Texts => mapValues(isRecord(value) ? value : {}, String)
const listIn = (value: unknown): string[] => (Array.isArray(value) ? value.map(String) : [])

/** `unset` names the variables that the address, the headers or the command line need and lack. */
export function launchOf(agent: AgentName, entry: Entry): { launch: LocalLaunch | RemoteLaunch; unset: string[] } {
  const variables: Texts = { ...textsIn(process.env), workspaceFolder: process.cwd(), userHome: os.homedir() }
  const unset = new Set<string>()
  const read = (name: string, fallback?: string): string => {
    if (!variables[name] && !fallback) unset.add(name)
    return variables[name] || fallback || ''
  }
  const pattern = VARIABLE[agent]
  const expand = (text: string): string =>
    pattern ? text.replace(pattern, (_, name, fallback) => read(name, fallback)) : text
  const url = entry.url ?? entry.httpUrl
  if (typeof url === 'string') {
    const headers = {
      ...mapValues(textsIn(entry.headers ?? entry.http_headers), expand),
      ...mapValues(textsIn(entry.env_http_headers), (name) => read(name)),
      ...(typeof entry.bearer_token_env_var === 'string' && {
        Authorization: `Bearer ${read(entry.bearer_token_env_var)}`,
      }),
    }
    return { launch: { url: expand(url), headers }, unset: [...unset] }
  }
  const [command = '', ...args] = [String(entry.command), ...listIn(entry.args)].map(expand)
  const cwd = path.resolve(expand(String(entry.cwd ?? '.')))
  const needed = [...unset]
  // Gemini CLI expands a second time, so a value with a $ in it arrives changed.
  const own = mapValues(textsIn(entry.env), (value) => (agent === 'gemini' ? expand(expand(value)) : expand(value)))
  return { launch: { command, args, cwd, env: { ...inherited(agent, entry), ...own } }, unset: needed }
}

function inherited(agent: AgentName, entry: Entry): Texts {
  const passed = [...ALWAYS_PASSED, ...listIn(entry.env_vars)]
  const reaches = (name: string): boolean =>
    agent === 'codex' || agent === 'claude-desktop'
      ? passed.includes(name)
      : agent !== 'gemini' || !GEMINI_WITHHOLDS.test(name)
  return Object.fromEntries(Object.entries(textsIn(process.env)).filter(([name]) => reaches(name)))
}

/** The value of one of the runtime's flags. */
export function flagIn({ args }: LocalLaunch, ...names: string[]): string | undefined {
  const words = args.flatMap((arg) => (arg.startsWith('--') ? arg.split(/=(.*)/s, 2) : arg))
  const at = words.findLastIndex((word) => names.includes(word))
  return at < 0 ? undefined : words[at + 1]
}

const isRuntime = (word: string): boolean => /(^|[\\/])x-cli-serve(\.m?js|\.cmd)?$/.test(word)

/** The skill that an entry serves. Undefined for any other server. */
export function skillFolderOf(launch: LocalLaunch): string | undefined {
  const words = [launch.command, ...launch.args]
  const runtime = words.find(isRuntime)
  const isServeCommand = words.some((word, at) => /(^|[\\/])x(\.cjs)?$/.test(word) && words[at + 1] === 'serve')
  if (!runtime && !isServeCommand) return undefined
  return path.resolve(launch.cwd, flagIn(launch, '--skill', '-s') ?? `${runtime}/../..`)
}
