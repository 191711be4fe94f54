export { createMock, type Mock } from './execute/mock/mock.js'
