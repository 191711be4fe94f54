import type { FormLink, Values } from '../../protocol.js'
import { en } from '../../words/en.js'

export const PAGES = Object.keys(en.pageNames) as (keyof typeof en.pageNames)[]

/** Where the user is. It lies in the URL's fragment, so links, reloads and the back button work. */
export interface Place {
  page: string
  skill?: string
  tool?: string
  file?: string
  call?: string
  /** JSON: the values that a link puts in a new form. */
  fill?: string
  /** The id of a form that was typed in this tab. */
  form?: string
}

export function hrefOf({ page, ...rest }: Partial<Place>): string {
  const given = Object.entries({ page: page === 'tools' ? undefined : page, ...rest })
  return `#${new URLSearchParams(given.filter((entry): entry is [string, string] => entry[1] !== undefined))}`
}

export const hrefOfForm = (skill: string, { tool, values }: FormLink): string =>
  hrefOf({ page: tool === undefined ? 'script' : 'tools', skill, tool, fill: JSON.stringify(values) })

export const placeInUrl = (): Place => ({
  page: 'tools',
  ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))),
})

/** Undefined where the link is damaged. */
export function valuesIn(fill: string): Values | undefined {
  try {
    const values: Values = JSON.parse(fill)
    const isValue = ({ text, isJson }: Values[string]): boolean =>
      typeof text === 'string' && typeof isJson === 'boolean'
    return fill.startsWith('{') && Object.values(values).every(isValue) ? values : undefined
  } catch {
    return undefined
  }
}
