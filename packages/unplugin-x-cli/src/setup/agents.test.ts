import { expect, test } from 'vitest'
import { AGENTS, placesOf } from './agents.js'

test.each([
  ['vscode', 'win32', 'C:\\Users\\ada', { APPDATA: 'D:\\Roaming' }, 'D:\\Roaming\\Code\\User\\mcp.json'],
  ['vscode', 'darwin', '/Users/ada', {}, '/Users/ada/Library/Application Support/Code/User/mcp.json'],
  ['vscode', 'linux', '/home/ada', { XDG_CONFIG_HOME: '' }, '/home/ada/.config/Code/User/mcp.json'],
  ['claude', 'win32', 'C:\\Users\\ada', {}, 'C:\\Users\\ada\\.claude.json'],
  ['codex', 'win32', 'C:\\Users\\ada', { CODEX_HOME: 'e:\\codex' }, 'e:\\codex\\config.toml'],
])("the user's config of %s on %s", (agent, platform, home, env, expected) => {
  expect(placesOf(AGENTS[agent], 'user', '.', { platform, home, env }).config).toBe(expected)
})
