// The work behind a script's `Intl`, which the engine lacks. Both helpers only turn text into text.

import { createRecent } from '@x-cli/util'
import { INTL_METHODS, type Outside } from './messages.js'

/** Stands in for the machine's own locale, so that a script gives the same result everywhere. */
const DEFAULT_LOCALE = 'en-US'
const MAX_KEPT = 100

const recall = createRecent<object>(MAX_KEPT)

const findService = (setting: string): object =>
  recall(setting, () => {
    const [kind, locales, options] = JSON.parse(setting)
    if (!Object.hasOwn(INTL_METHODS, kind)) throw new TypeError(`Intl.${kind} is not supported.`)
    return new (Reflect.get(Intl, kind))([locales ?? [], DEFAULT_LOCALE].flat(), { timeZone: 'UTC', ...options })
  })

export const intlHelpers: Pick<Outside, 'intl' | 'collate'> = {
  intl(setting, method, args) {
    try {
      const service = findService(setting)
      if (method !== 'resolvedOptions' && !Object.values(INTL_METHODS).flat().includes(method))
        throw new TypeError(`${method} is not supported.`)
      return JSON.stringify([Reflect.get(service, method).apply(service, JSON.parse(args))])
    } catch (error) {
      return JSON.stringify([null, (error as Error).name, (error as Error).message])
    }
  },
  collate: (setting, left, right) => (findService(setting) as Intl.Collator).compare(left, right),
}
