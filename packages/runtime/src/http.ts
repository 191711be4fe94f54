export * from './doors/http/exchange.js'
export * from './doors/http/origin.js'
export * from './doors/http/refusal.js'
