import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Session, SkillState } from '@x-cli/compiler'
import { listRoles } from '@x-cli/ir'
import { isLoopback } from '@x-cli/runtime/http'
import { refuseForeign } from '@x-cli/serve'
import type { McpListener, NodeOptions } from '@x-cli/serve/serving'
import { InputError, messageOf } from '@x-cli/util'
import type { History } from '../inspector/history/history.js'

interface McpEndpoint {
  /** Without a name, the first skill answers. */
  answer(req: IncomingMessage, res: ServerResponse, skillName: string | undefined): Promise<void>
  close(): Promise<void>
}

interface Opened {
  listener: McpListener
  close(): Promise<void>
}

export function createMcpEndpoint(
  session: Session,
  callOptions: (skill: SkillState) => NodeOptions,
  history: History,
): McpEndpoint {
  /** By skill. Each is kept until its folder or its options change. */
  const kept = new Map<string, { key: string; opening: Promise<Opened> }>()
  const close = async (opening?: Promise<Opened>): Promise<void> => (await opening?.catch(() => {}))?.close()

  async function open(name: string, folder: string, options: NodeOptions): Promise<Opened> {
    const { createMcpListener, openSkill } = await import('@x-cli/serve/serving')
    const { recordedSkill } = await import('../inspector/history/recorded-skill.js')
    const skill = await openSkill(folder, { ...options, watch: true })
    const listener = createMcpListener(
      recordedSkill(skill, history, () => ({ skill: findSkill(session, name), options, root: session.root })),
    )
    return {
      listener,
      close: async () => {
        listener.close()
        await skill.close()
      },
    }
  }

  function openOnce(state: SkillState): Promise<Opened> {
    const { name } = state.ir
    const folder = state.folders.mcp ?? Object.values(state.folders)[0]
    if (!folder) throw new InputError(`The skill "${name}" is written in no format, so it cannot be called.`)
    // The developer has every role, as in the inspector.
    const options = { ...callOptions(state), roles: listRoles(state.ir) }
    const key = JSON.stringify([folder, options])
    const known = kept.get(name)
    if (known?.key === key) return known.opening
    const opening = open(name, folder, options)
    kept.set(name, { key, opening })
    // A bad credentials file is read again by the next request.
    opening.catch(() => kept.delete(name))
    void close(known?.opening)
    return opening
  }

  return {
    async answer(req, res, skillName) {
      // `vite --host` opens the server to the network, and this endpoint asks for no token.
      const refusal = isLoopback(req.socket.remoteAddress ?? '') ? refuseForeign(req) : 'Only this machine may call.'
      if (refusal) return refuse(res, 403, refusal)
      try {
        await (await openOnce(findSkill(session, skillName))).listener(req, res)
      } catch (error) {
        refuse(res, error instanceof InputError ? 503 : 500, messageOf(error))
      }
    },
    async close() {
      for (const { opening } of kept.values()) await close(opening)
    },
  }
}

function findSkill({ state: { skills } }: Session, name: string | undefined): SkillState {
  const skill = skills.find(({ ir }) => name === undefined || ir.name === name)
  if (skill) return skill
  if (skills.length === 0) throw new InputError('There is no skill until the errors in its sources are mended.')
  throw new InputError(`There is no such skill. The skills are ${skills.map(({ ir }) => ir.name).join(', ')}.`)
}

function refuse(res: ServerResponse, status: number, message: string): void {
  const body = JSON.stringify({ jsonrpc: '2.0', id: null, error: { code: -32000, message } })
  res.writeHead(status, { 'content-type': 'application/json' }).end(body)
}
