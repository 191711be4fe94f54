import type { Ir, UpstreamTool } from '@x-cli/ir'
import { createPatternTests, preparePatterns } from '../../core/patterns.js'
import type { Platform } from '../../core/platform.js'
import type { Reply } from '../../core/types.js'
import { createSampler } from '../mock/sampler.js'

const NOTE = 'The mock made this up, and keeps no state for an MCP server.'

export async function answerWithSample(
  { schemas }: Ir,
  { name, output }: UpstreamTool,
  platform?: Platform,
): Promise<Partial<Reply>> {
  if (!output) return { body: { mock: true, tool: name }, note: NOTE }
  await preparePatterns([output, ...Object.values(schemas)])
  return { body: createSampler(schemas, createPatternTests(platform?.timeLimit)).sample(output), note: NOTE }
}
