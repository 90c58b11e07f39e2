import assert from "node:assert/strict";
import { FlownavError } from "flownav";

export const square = (side) => ({ type: "rectangle", width: side, height: side });

export function refuses(code, call, message = /./) {
  assert.throws(call, (error) => {
    assert.ok(error instanceof FlownavError, error);
    assert.equal(error.code, code, error.message);
    assert.match(error.message, message);
    return true;
  });
}

/** Steps until an event of that type, and returns it. */
export function playUntil(world, type) {
  for (let tick = 0; tick < 2000; ++tick) {
    world.step(0.05);
    const event = world.agents.events().find((each) => each.type === type);
    if (event) return event;
  }
  assert.fail(`nothing was ${type}`);
}
