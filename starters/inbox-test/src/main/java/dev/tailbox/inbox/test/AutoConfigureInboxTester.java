package dev.tailbox.inbox.test;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.context.annotation.Import;
import org.springframework.test.context.TestPropertySource;

/** On a {@code @SpringBootTest}: keeps the inbox away from Kafka, and provides an {@link InboxTester}. */
@Documented
@Inherited
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Import(InboxTester.class)
@TestPropertySource(properties = "tailbox.inbox.listen=false")
public @interface AutoConfigureInboxTester {}
