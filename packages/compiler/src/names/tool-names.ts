import { createHash } from 'node:crypto'
import { assignToolNames, type Tool } from '@x-cli/ir'
import type { SkillOptions } from '../options.js'

/** With Node's own SHA-256, which is far quicker than the portable one in a process that has just started. */
export const nameTools = (tools: Tool[], options: SkillOptions['toolNames']): void =>
  assignToolNames(tools, options, (text) => createHash('sha256').update(text).digest('hex'))
