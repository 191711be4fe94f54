import { createMcpHandler } from 'x-cli-serve/mcp'
import { createRuntime } from 'x-cli-serve/runtime'
import skill from '#x-cli/notes/skill'
import { baseUrl } from '@/lib/notes'

export const POST = createMcpHandler(createRuntime({ skill, baseUrl }))
