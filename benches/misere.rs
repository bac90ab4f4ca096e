//! Misère quotients, on one thread and from nothing.

use std::time::Instant;

use impartial::misere::Quotient;

fn main() {
    for (code, last, order) in
        [("0.77", 100, 40), ("0.15", 100, 42), ("0.07", 30, 360), ("0.07", 33, 638)]
    {
        let (start, mut quotient) = (Instant::now(), Quotient::new(code.parse().unwrap()));
        quotient.extend_to(last).unwrap();
        assert_eq!(quotient.order(), order);
        println!(
            "{code} to heap {last:3}, order {order:3}: {:.3} s",
            start.elapsed().as_secs_f64()
        );
    }
}
