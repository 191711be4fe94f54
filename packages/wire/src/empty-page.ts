// The judge's stricter reading of a page with no items. A typed client does not carry this file.
import { findFieldRole, isFilled, listTexts, SUCCESS_CODE, SUCCESS_WORDS } from './failure-report.js'
import { isFields } from './values.js'

/** Such a page ends a listing, so any sign of a failure counts, as does a code unlike that of the page `before`. */
export function mayReportFailure(body: unknown, before: unknown): boolean {
  return Object.entries(isFields(body) ? body : {}).some(([name, value]) => {
    const role = findFieldRole(name)
    if (role === 'flag') return value === false
    if (role === 'error') return isFilled(value) && !SUCCESS_WORDS.test(listTexts(value).join(' '))
    if (role !== 'code' && role !== 'errorCode') return false
    const usual = isFields(before) ? before[name] : undefined
    return usual === undefined ? typeof value === 'number' && !SUCCESS_CODE.test(`${value}`) : value !== usual
  })
}
