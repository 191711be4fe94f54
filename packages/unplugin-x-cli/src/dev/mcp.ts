import type { IncomingMessage, ServerResponse } from 'node:http'
import { isLoopback, refuseForeign } from '@x-cli/serve'
import type { FolderSkill, McpListener } from '@x-cli/serve/serving'
import { InputError, messageOf } from '@x-cli/util'
import type { History } from '../inspector/history/history.js'
import type { LiveSkills } from './skills.js'

interface McpEndpoint {
  answer(req: IncomingMessage, res: ServerResponse, skillName: string | undefined): Promise<void>
  close(): void
}

export function createMcpEndpoint(skills: LiveSkills, history: History): McpEndpoint {
  const handlers = new Map<string, { skill: FolderSkill; handler: McpListener }>()

  async function handlerOf(skill: FolderSkill): Promise<McpListener> {
    const { createMcpListener } = await import('@x-cli/serve/serving')
    const { recordedSkill } = await import('../inspector/history/recorded-skill.js')
    const known = handlers.get(skill.dir)
    if (known?.skill === skill) return known.handler
    known?.handler.close()
    const handler = createMcpListener(recordedSkill(skill, history, () => skills.settingOf(skill.catalogue.ir.name)))
    handlers.set(skill.dir, { skill, handler })
    return handler
  }

  return {
    async answer(req, res, skillName) {
      // `vite --host` opens the server to the network, and this endpoint asks for no token.
      const refusal = isLoopback(req.socket.remoteAddress ?? '') ? refuseForeign(req) : 'Only this machine may call.'
      if (refusal) return refuse(res, 403, refusal)
      try {
        await (await handlerOf(await skills.open(skillName)))(req, res)
      } catch (error) {
        refuse(res, error instanceof InputError ? 503 : 500, messageOf(error))
      }
    },
    close() {
      for (const { handler } of handlers.values()) handler.close()
    },
  }
}

function refuse(res: ServerResponse, status: number, message: string): void {
  const body = JSON.stringify({ jsonrpc: '2.0', id: null, error: { code: -32000, message } })
  res.writeHead(status, { 'content-type': 'application/json' }).end(body)
}
