import os from 'node:os'
import path from 'node:path'

export type ServerEntry = Record<string, string | string[]>

interface Places {
  skills: string
  config: string
}

/** Where an agent looks for skills and MCP servers, and how it wants a server written. */
export interface Agent {
  /** Relative to the project. */
  project: Places
  /** Relative to the home folder, or absolute. */
  user: Places
  /** The config's key for its servers. */
  key: string
  local?: ServerEntry
  remote(url: string): ServerEntry
}

const VSCODE_SETTINGS: Partial<Record<NodeJS.Platform, string>> = {
  win32: process.env.APPDATA ?? 'AppData/Roaming',
  darwin: 'Library/Application Support',
}

export const AGENTS = {
  claude: {
    project: { skills: '.claude/skills', config: '.mcp.json' },
    user: { skills: '.claude/skills', config: '.claude.json' },
    key: 'mcpServers',
    remote: (url) => ({ type: 'http', url }),
  },
  codex: {
    project: { skills: '.agents/skills', config: '.codex/config.toml' },
    user: { skills: '.agents/skills', config: '.codex/config.toml' },
    key: 'mcp_servers',
    remote: (url) => ({ url }),
  },
  cursor: {
    project: { skills: '.agents/skills', config: '.cursor/mcp.json' },
    user: { skills: '.cursor/skills', config: '.cursor/mcp.json' },
    key: 'mcpServers',
    remote: (url) => ({ url }),
  },
  vscode: {
    project: { skills: '.github/skills', config: '.vscode/mcp.json' },
    user: {
      skills: '.copilot/skills',
      config: `${VSCODE_SETTINGS[process.platform] ?? process.env.XDG_CONFIG_HOME ?? '.config'}/Code/User/mcp.json`,
    },
    key: 'servers',
    local: { type: 'stdio' },
    remote: (url) => ({ type: 'http', url }),
  },
  gemini: {
    project: { skills: '.agents/skills', config: '.gemini/settings.json' },
    user: { skills: '.agents/skills', config: '.gemini/settings.json' },
    key: 'mcpServers',
    remote: (httpUrl) => ({ httpUrl }),
  },
} satisfies Record<string, Agent>

export type AgentName = keyof typeof AGENTS

export function placesOf(agent: Agent, scope: 'project' | 'user'): Places {
  const base = scope === 'user' ? os.homedir() : process.cwd()
  return { skills: path.resolve(base, agent[scope].skills), config: path.resolve(base, agent[scope].config) }
}
