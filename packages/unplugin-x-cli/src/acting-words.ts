/**
 * Some APIs act on a GET, and some issue what it asks for, as Gitea does a runner's `registration-token`. A command that
 * picks its own reads leaves these alone.
 */
export const ACTING_WORD =
  /^(logout|signout|out|delete|remove|reset|clear|revoke|refresh|send|start|stop|run|trigger|sync|cancel|create|update|shutdown|restart|generate|cache|callback|login|token|captcha|otp|nonce)$/
