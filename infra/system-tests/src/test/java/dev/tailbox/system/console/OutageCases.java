package dev.tailbox.system.console;

import static dev.tailbox.system.console.ConsoleIT.browser;
import static dev.tailbox.system.console.ConsoleIT.site;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

abstract class OutageCases {
    @Test
    void theConsoleSaysWhatIsAwayAndWhatItCouldNotCheck() throws IOException {
        site.consumer.stop();
        site.write("plain", "too-late", Site.CREATED, null, Site.order("too-late"));
        site.awaitState("too-late", "CONSUMER_STOPPED");
        browser.open("trace?bizKey=too-late");
        browser.awaitText(
                "main", "reward-consumer has stopped before it", "What could not be checked", "does not answer");
        browser.shoot("trace-stopped");
        browser.press("nav", "Dead letters");
        browser.awaitText("main [role=alert]", "The consumer rewards", "does not answer", "Try again");
        browser.shoot("consumer-away");

        site.kafka.kill();
        browser.type("#quick-trace input", "unheard-of" + Keys.ENTER);
        browser.awaitText("main .loading", "Searching");
        browser.shoot("loading");
        browser.awaitText("main", "Not found", "Kafka was not searched");

        site.relay.kill();
        browser.press("nav", "Overview");
        browser.awaitText("#pulse", "No answer from the relay");
        browser.awaitText("main", "These are the last figures", "This could not be loaded");
        browser.shoot("relay-away");
    }
}
