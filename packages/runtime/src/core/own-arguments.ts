import type { Arguments } from './types.js'

/** A call's arguments, without those that a rule fixes. */
export const readOwnArguments = (call: { arguments: Arguments; ownArguments?: Arguments }): Arguments =>
  call.ownArguments ?? call.arguments
