;;; Pricing 50 houses from remembered ones. Each retrieval calls the driver twice for every house in memory.

(defvar *guess*)

(defun likeness (wanted held)
  (/ (abs (- wanted held)) -16.0))

(defun guess-made (price)
  (setf *guess* price))

(add-act-r-command "pricing-similarity" 'likeness)
(add-act-r-command "pricing-guess" 'guess-made)
(load-act-r-model (merge-pathnames "pricing-model.lisp" *load-truename*))

(defun trial ()
  (let* ((rooms (1+ (act-r-random 8)))
         (age (act-r-random 16))
         (price (+ 50 (* 20 rooms) (* -3 age))))
    (mod-focus-fct `(step ask rooms ,rooms age ,age))
    (run-full-time 2)
    (mod-focus-fct `(step learn price ,price))
    (run-full-time 2)
    (abs (- price *guess*))))

(defun person ()
  "The sum of the errors."
  (reset)
  (run-full-time 1)
  (loop repeat 50 sum (trial)))
