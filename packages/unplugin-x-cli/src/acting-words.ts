import { ISSUED_WORD } from '@x-cli/ir'

const ACTING_WORD =
  /^(logout|signout|out|delete|remove|reset|clear|revoke|refresh|send|start|stop|run|trigger|sync|cancel|create|update|shutdown|restart|generate|cache|callback|login)$/

/** Nobody asked for the reads that a command picks itself, so it also passes over those that only might act. */
export const mayAct = (word: string): boolean => ACTING_WORD.test(word) || ISSUED_WORD.test(word)
