import { UsageError } from '@x-cli/util'
import { AGENTS } from '../setup/agents.js'

export function collectAgents(value: string, earlier: string[] = []): string[] {
  const names = value.split(',').map((name) => name.trim().toLowerCase())
  const unknown = names.find((name) => !Object.hasOwn(AGENTS, name))
  if (unknown === undefined) return [...earlier, ...names]
  throw new UsageError(`There is no agent "${unknown}". The agents are ${Object.keys(AGENTS).join(', ')}.`)
}
