// The session's skills, opened for calls.

import path from 'node:path'
import type { Session, SkillState } from '@x-cli/compiler'
import type { FolderSkill, NodeOptions } from '@x-cli/serve/serving'
import { InputError } from '@x-cli/util'

export interface LiveSkills {
  /** Without a name, the first. Throws an InputError if there is no such skill to call. */
  open(name: string | undefined): Promise<FolderSkill>
  /** What its calls are made with at present. */
  settingOf(name: string): { skill: SkillState; options: NodeOptions; root: string }
  close(): Promise<void>
}

/** `origin` is where a relative server of a document starts. */
export function createLiveSkills(session: Session, origin: () => string | undefined): LiveSkills {
  const opened = new Map<string, { key: string; skill: Promise<FolderSkill> }>()
  const close = async (skill: Promise<FolderSkill> | undefined): Promise<void> =>
    (await skill?.catch(() => {}))?.close()

  async function open(name: string | undefined): Promise<FolderSkill> {
    const state = findSkill(session, name)
    const folder = state.folders.mcp ?? Object.values(state.folders)[0]
    if (!folder) throw new InputError(`The skill "${state.ir.name}" is written in no format, so it cannot be called.`)
    const options = callOptions(session, state, origin())
    const key = JSON.stringify([folder, options])
    const known = opened.get(state.ir.name)
    if (known?.key === key) return known.skill
    const skill = import('@x-cli/serve/serving').then(({ openSkill }) => openSkill(folder, options))
    opened.set(state.ir.name, { key, skill })
    // A bad credentials file is read again by the next request.
    skill.catch(() => opened.delete(state.ir.name))
    void close(known?.skill)
    return skill
  }

  return {
    open,
    settingOf(name) {
      const skill = findSkill(session, name)
      return { skill, options: callOptions(session, skill, origin()), root: session.root }
    },
    async close() {
      for (const { skill } of opened.values()) await close(skill)
    },
  }
}

function findSkill({ state: { skills } }: Session, name: string | undefined): SkillState {
  const skill = skills.find(({ ir }) => name === undefined || ir.name === name)
  if (skill) return skill
  if (skills.length === 0) throw new InputError('There is no skill until the errors in its sources are mended.')
  throw new InputError(`There is no such skill. The skills are ${skills.map(({ ir }) => ir.name).join(', ')}.`)
}

export function callOptions(session: Session, { ir }: SkillState, origin?: string): NodeOptions & { watch: true } {
  const { baseUrl, auth, allowCliTools = false } = session.state.devServer || {}
  const addressOf = (written: string | null): string | undefined => {
    const server = baseUrl ?? written ?? '/'
    return URL.canParse(server) || !URL.canParse(server, origin) ? baseUrl : new URL(server, origin).href
  }
  // Of several APIs, the dev server stands in only for those that name no host.
  const hostless = Object.entries(ir.apis ?? {}).filter(([, { base_url }]) => !URL.canParse(base_url ?? ''))
  const addresses = hostless.map(([name, { base_url }]) => [name, addressOf(base_url)]).filter(([, url]) => url)
  return {
    ...(ir.apis ? { baseUrls: Object.fromEntries(addresses) } : { baseUrl: addressOf(ir.base_url) }),
    authFile: auth && path.resolve(session.root, auth),
    cliTools: allowCliTools,
    downloads: false,
    watch: true,
  }
}
