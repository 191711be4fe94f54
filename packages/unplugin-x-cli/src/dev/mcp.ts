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

interface Entry {
  /** Its folder and options. */
  key: string
  opening: Promise<Opened>
  requests: number
}

export function createMcpEndpoint(
  session: Session,
  callOptions: (skill: SkillState) => NodeOptions,
  history: History,
): McpEndpoint {
  /** By skill. Each is kept until its folder or its options change. */
  const kept = new Map<string, Entry>()

  /** Closing would abort an agent's writes, so one that has been replaced waits for its last request. */
  async function closeIfUnused(entry: Entry): Promise<void> {
    if (entry.requests > 0 || [...kept.values()].includes(entry)) return
    await (await entry.opening.catch(() => {}))?.close()
  }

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

  function openOnce(state: SkillState): Entry {
    const { name } = state.ir
    const folder = state.folders.mcp ?? Object.values(state.folders)[0]
    if (!folder) throw new InputError(`The skill "${name}" is written in no format, so it cannot be called.`)
    // The developer has every role, as in the inspector.
    const options = { ...callOptions(state), roles: listRoles(state.ir) }
    const key = JSON.stringify([folder, options])
    const known = kept.get(name)
    if (known?.key === key) return known
    const entry = { key, opening: open(name, folder, options), requests: 0 }
    kept.set(name, entry)
    // A bad credentials file is read again by the next request.
    entry.opening.catch(() => kept.get(name) === entry && kept.delete(name))
    if (known) void closeIfUnused(known)
    return entry
  }

  async function serve(entry: Entry, req: IncomingMessage, res: ServerResponse): Promise<void> {
    entry.requests++
    try {
      await (await entry.opening).listener(req, res)
    } finally {
      entry.requests--
      void closeIfUnused(entry)
    }
  }

  return {
    async answer(req, res, skillName) {
      // `vite --host` opens the server to the network, and this endpoint asks for no token.
      const refusal = isLoopback(req.socket.remoteAddress ?? '') ? refuseForeign(req) : 'Only this machine may call.'
      if (refusal) return refuse(res, 403, refusal)
      try {
        await serve(openOnce(findSkill(session, skillName)), req, res)
      } catch (error) {
        refuse(res, error instanceof InputError ? 503 : 500, messageOf(error))
      }
    },
    async close() {
      const entries = [...kept.values()]
      kept.clear()
      await Promise.all(entries.map(closeIfUnused))
    },
  }
}

function findSkill({ state: { skills } }: Session, name: string | undefined): SkillState {
  const skill = skills.find(({ ir }) => name === undefined || ir.name === name)
  if (skill) return skill
  if (skills.length === 0) throw new InputError('There is no skill until the errors in its sources are fixed.')
  throw new InputError(`There is no such skill. The skills are ${skills.map(({ ir }) => ir.name).join(', ')}.`)
}

function refuse(res: ServerResponse, status: number, message: string): void {
  const body = JSON.stringify({ jsonrpc: '2.0', id: null, error: { code: -32000, message } })
  res.writeHead(status, { 'content-type': 'application/json' }).end(body)
}
