import { CallError } from '@x-cli/ir'

export const storeFailure = (cause: string): CallError =>
  new CallError('STORE_UNAVAILABLE', `The store of plans, journals and counters cannot be used: ${cause}`)

export const lostEntry = (): CallError => storeFailure('an entry that was in use has expired or was removed.')
