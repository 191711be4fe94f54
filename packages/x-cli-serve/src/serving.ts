// The entry for what serves a skill, which the plugin's package loads only when it is needed.
export { defineServeCommand } from './command.js'
export { createMcpListener, type McpListener } from './mcp/listener.js'
export { type NodeOptions, resolveOptions } from './platform/options.js'
export const loadCommandReader = async () => (await import('./process/run.js')).readRecordedOutput
export { defineApiCommand, defineRunsCommand } from './shell/command.js'
export { openSkill } from './skill-folder/skill.js'
