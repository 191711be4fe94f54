// `--base-url [NAME=]URL`, where the name is a skill's or that of one of its APIs.
import { webBaseUrl } from '@x-cli/compiler'
import { apisOf, type Ir } from '@x-cli/ir'
import { basePathOf } from '@x-cli/runtime'
import { own, UsageError } from '@x-cli/util'

export interface GivenUrl {
  name: string | undefined
  url: string
}

/** By API; under the empty name for a skill with one. */
export type BaseUrls = Record<string, string>

interface Backend {
  skill: Ir
  api: string | undefined
  /** The API as a skill of its own. */
  ir: Ir
}

const backendsOf = (skill: Ir): Backend[] =>
  [...apisOf(skill)].flatMap(([api, ir]) =>
    Object.keys({ ...ir.endpoints, ...ir.workflow_only }).length > 0 ? { skill, api, ir } : [],
  )

const fullName = ({ skill, api }: Backend): string => (api ? `${skill.name}.${api}` : skill.name)

/** Each URL goes to one backend. Given to two, it would send one's calls and credentials to the other. */
export function assignBaseUrls(skills: Ir[], given: GivenUrl[]): Map<Ir, BaseUrls> {
  const backends = skills.flatMap(backendsOf)
  const names = backends.map(fullName)
  const assigned = new Map(skills.map((skill): [Ir, BaseUrls] => [skill, {}]))
  for (const { name, url } of given) {
    const [backend, ...others] = backends.filter((each) => !name || name === each.api || name === fullName(each))
    if (!backend && !name) continue
    if (!backend || others.length > 0) {
      throw new UsageError(
        `Say which backend --base-url is for, as in --base-url ${names[0]}=URL. There are: ${names.join(', ')}.`,
      )
    }
    assigned.set(backend.skill, { ...assigned.get(backend.skill), [backend.api ?? '']: url })
  }
  return assigned
}

/** A user, password or query may be a secret, which neither a skill nor a log may hold. */
export function removeUrlSecrets(url: string): string {
  const { origin, pathname } = new URL(url)
  return origin + pathname.replace(/\/$/, '')
}

/** Either mistake would otherwise show only in the agent's first call. */
export function baseUrlWarnings(skill: Ir, urls: BaseUrls): string[] {
  return backendsOf(skill).flatMap((backend) => {
    const [name, url, basePath] = [fullName(backend), own(urls, backend.api ?? ''), basePathOf(backend.ir)]
    if (!url && !webBaseUrl(backend.ir))
      return `${name} names no host. Run this again with --base-url, as in --base-url ${name}=http://localhost:3000${basePath}`
    return url && basePath && new URL(url).pathname === '/'
      ? `--base-url also replaces the path of ${name}'s server. Add ${basePath} if your backend has it.`
      : []
  })
}
