policy_owner(noor).
