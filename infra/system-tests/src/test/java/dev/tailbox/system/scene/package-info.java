/** What the system tests are made of: servers, relays, writers, and a ledger that holds Kafka to the promises. */
package dev.tailbox.system.scene;
