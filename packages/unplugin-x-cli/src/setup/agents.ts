// What each agent host does with a skill and an MCP server.
import { type Machine, pathsOf, thisMachine } from '@x-cli/serve/state'
import { UsageError } from '@x-cli/util'

export type ServerEntry = Record<string, string | string[] | Record<string, string>>
export type Scope = 'project' | 'user'

export interface Places {
  skills: string
  config: string
}

export interface Agent {
  /** Relative to the project. A host without it has only the user's places. */
  project?: Places
  /** Relative to the home folder, or absolute. */
  user(machine: Machine): Places
  /** The config's key for its servers. */
  key: string
  /** What a local server's entry needs beside its command, so that these variables reach it. */
  local(variables: string[]): ServerEntry
  /** More flags for a local server. */
  flags?: string[]
  /** `tokenVariable` holds the bearer token. */
  remote?(url: string, tokenVariable: string | undefined): ServerEntry
  /** The name under which the model is shown a tool, or undefined if the host drops it. */
  shownName(server: string, tool: string): string | undefined
}

const bearer = (variable: string | undefined, prefix = ''): ServerEntry =>
  variable ? { headers: { Authorization: `Bearer \${${prefix}${variable}}` } } : {}

function settingsFolder({ platform, env }: Machine): string {
  if (platform === 'win32') return env.APPDATA || 'AppData/Roaming'
  return platform === 'darwin' ? 'Library/Application Support' : env.XDG_CONFIG_HOME || '.config'
}

export const AGENTS = {
  claude: {
    project: { skills: '.claude/skills', config: '.mcp.json' },
    user: ({ env }) => ({
      skills: `${env.CLAUDE_CONFIG_DIR || '.claude'}/skills`,
      config: `${env.CLAUDE_CONFIG_DIR || '.'}/.claude.json`,
    }),
    key: 'mcpServers',
    local: () => ({}),
    remote: (url, token) => ({ type: 'http', url, ...bearer(token) }),
    shownName: (server, tool) => `mcp__${server}__${tool}`,
  },
  'claude-desktop': {
    // It reads no skills from the disk, so the copy only serves MCP.
    user: (machine) => ({
      skills: `${settingsFolder(machine)}/Claude/x-cli-skills`,
      config: `${settingsFolder(machine)}/Claude/claude_desktop_config.json`,
    }),
    key: 'mcpServers',
    // An app that starts from the Dock does not have the shell's PATH, where Node and the skill's programs lie.
    local: () => ({ command: process.execPath, env: { PATH: process.env.PATH ?? '' } }),
    shownName: (_, tool) => tool,
  },
  codex: {
    project: { skills: '.agents/skills', config: '.codex/config.toml' },
    user: ({ env }) => ({ skills: '.agents/skills', config: `${env.CODEX_HOME || '.codex'}/config.toml` }),
    key: 'mcp_servers',
    local: (variables) => ({ env_vars: variables }),
    // Codex strips every description from a schema of more than 5,000 bytes.
    flags: ['--max-schema-bytes', '5000'],
    remote: (url, token) => ({ url, ...(token && { bearer_token_env_var: token }) }),
    shownName: (server, tool) => `mcp__${server}__${tool}`,
  },
  cursor: {
    project: { skills: '.agents/skills', config: '.cursor/mcp.json' },
    user: () => ({ skills: '.cursor/skills', config: '.cursor/mcp.json' }),
    key: 'mcpServers',
    local: () => ({}),
    remote: (url, token) => ({ url, ...bearer(token, 'env:') }),
    shownName: (server, tool) => (server.length + tool.length <= 60 ? tool : undefined),
  },
  vscode: {
    project: { skills: '.github/skills', config: '.vscode/mcp.json' },
    user: (machine) => ({ skills: '.copilot/skills', config: `${settingsFolder(machine)}/Code/User/mcp.json` }),
    key: 'servers',
    local: () => ({ type: 'stdio' }),
    remote: (url, token) => ({ type: 'http', url, ...bearer(token, 'env:') }),
    shownName: (server, tool) => `mcp_${server.slice(0, 13)}_${tool}`.slice(0, 64),
  },
  gemini: {
    project: { skills: '.agents/skills', config: '.gemini/settings.json' },
    user: ({ env }) => ({
      skills: `${env.GEMINI_CLI_HOME || '.'}/.agents/skills`,
      config: `${env.GEMINI_CLI_HOME || '.'}/.gemini/settings.json`,
    }),
    key: 'mcpServers',
    local: (variables) => ({ env: Object.fromEntries(variables.map((name) => [name, `\${${name}}`])) }),
    remote: (url, token) => ({ type: 'http', url, ...bearer(token) }),
    shownName: (server, tool) => `mcp_${server}_${tool}`.replace(/^(.{30}).{4,}(.{30})$/, '$1...$2'),
  },
} satisfies Record<string, Agent>

export type AgentName = keyof typeof AGENTS

export function placesOf(agent: Agent, scope: Scope, root = process.cwd(), machine = thisMachine()): Places {
  const { resolve } = pathsOf(machine.platform)
  const [base, { skills, config }] =
    scope === 'user' || !agent.project ? [machine.home, agent.user(machine)] : [root, agent.project]
  return { skills: resolve(base, skills), config: resolve(base, config) }
}

/** The tools that the host would drop, or show under one name. */
export function unsafeNames(agent: Agent, server: string, tools: string[]): string[] {
  const shown = tools.map((tool) => agent.shownName(server, tool))
  const uses = new Map<string | undefined, number>()
  for (const name of shown) uses.set(name, (uses.get(name) ?? 0) + 1)
  return tools.filter((_, at) => shown[at] === undefined || uses.get(shown[at]) !== 1)
}

export function collectAgents(value: string, earlier: string[] = []): string[] {
  const names = value.split(',').map((name) => name.trim().toLowerCase())
  const unknown = names.find((name) => !Object.hasOwn(AGENTS, name))
  if (unknown === undefined) return [...earlier, ...names]
  throw new UsageError(`There is no agent "${unknown}". The agents are ${Object.keys(AGENTS).join(', ')}.`)
}
