import type { JSX } from 'preact'
import type { SkillSummary } from '../../protocol.js'
import { chooseRole } from '../state/connections.js'
import { words } from '../state/language.js'
import { state } from '../state/store.js'

/** Whose tools, searches, relates and calls the page shows. */
export function RoleSelect({ skill }: { skill: SkillSummary }): JSX.Element {
  const { role } = state
  // A role that an edit has removed stays chosen, so that the page never gains rights unasked.
  const roles = [undefined, ...new Set([...skill.roles.map(({ name }) => name), role ?? ''])]
  return (
    <label class="role" data-chosen={role !== undefined}>
      {words.viewAs}
      <select
        value={roles.indexOf(role)}
        onChange={({ currentTarget }) => chooseRole(roles[Number(currentTarget.value)])}
      >
        {roles.map((name, at) => (
          <option key={at} value={at}>
            {name === undefined ? words.everyRole : name || words.noRole}
          </option>
        ))}
      </select>
    </label>
  )
}

/** The skill with only the tools of that role. */
export function narrowToRole(skill: SkillSummary, role: string | undefined): SkillSummary {
  if (role === undefined) return skill
  const found = skill.roles.find(({ name }) => name === role) ?? skill.roles.find(({ name }) => name === '')
  const hidden = new Set(found?.hidden)
  return { ...skill, tools: skill.tools.filter(({ id }) => !hidden.has(id)) }
}
