import type { ApiConnection, SkillSummary } from '../../protocol.js'
import { save, shareBackend } from './storage.js'
import { type Connection, type State, state, update } from './store.js'

const idOf = (skill: SkillSummary, api: string): string => `${skill.name} ${api}`

/** An address that was never typed follows the document. */
export const connectionsOf = (skill: SkillSummary): ApiConnection[] =>
  skill.apis.map(({ name, baseUrl: configured }) => {
    const { baseUrl, credential = '' } = state.connections[idOf(skill, name)] ?? {}
    return { name, baseUrl: baseUrl ?? configured, isTyped: baseUrl !== undefined, credential }
  })

export function changeConnection(skill: SkillSummary, api: string, change: Connection): void {
  const id = idOf(skill, api)
  changeBackend({ connections: { ...state.connections, [id]: { ...state.connections[id], ...change } } })
}

export const chooseMock = (mock: boolean): void => changeBackend({ mock })

function changeBackend(change: Partial<State>): void {
  update(change)
  shareBackend()
  // A duplicated tab starts with what this one has saved.
  save()
}

export const chooseRole = (role: string | undefined): void => changeBackend({ role })
